import pytest

from boulevard.store.database import open_database


@pytest.fixture
def engine(tmp_path):
    opened = open_database(f"sqlite:///{tmp_path / 'games.db'}")
    yield opened
    opened.dispose()
