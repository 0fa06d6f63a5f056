import pytest

from boulevard.web.app import create_app
from tests.web.site import Visitor


@pytest.fixture
def app(engine):
    return create_app(engine)


@pytest.fixture
def visitor(app):
    visiting = Visitor(app)
    visiting.visit("/boulevard?deal=52167")
    return visiting


@pytest.fixture
def stranger(app):
    visiting = Visitor(app)
    visiting.visit()
    return visiting
