import pytest

from tests.support.site import Visitor
from webapp import create_app


@pytest.fixture
def make_app(tmp_path):
    """Each call is a fresh start of the server on the same data folder."""
    return lambda **config: create_app({"TESTING": True, "DATA_DIR": tmp_path} | config)


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def ann(app):
    return Visitor(app)


@pytest.fixture
def bob(app):
    return Visitor(app)
