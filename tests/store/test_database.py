import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from boulevard import BoulevardError
from boulevard.store.database import open_database
from boulevard.store.tables import metadata


def test_the_migrations_build_exactly_the_tables(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_release_is_refused(engine):
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(BoulevardError, match="newer Boulevard"):
        open_database(str(engine.url))


def test_a_file_that_is_not_a_database_is_left_alone(tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Sir, " * 50)
    with pytest.raises(BoulevardError, match="not a database"):
        open_database(f"sqlite:///{letter}")
    assert letter.read_text() == "Dear Sir, " * 50


@pytest.mark.parametrize("url", ["games.db", "sqlite://", "mysql://localhost/games"])
def test_an_address_that_cannot_keep_games_is_refused(url):
    with pytest.raises(BoulevardError, match="database"):
        open_database(url)
