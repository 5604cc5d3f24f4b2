import gc
import os

import pytest
from hypothesis import settings

from tests.helpers.apps import Clock, seeded_app
from tests.helpers.site import Visitor

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, database=None
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # Later garbage collections then skip everything that was imported.


@pytest.fixture(autouse=True, scope="session")
def _no_settings_from_outside():
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("BATTLESHIP_")]:
            patch.delenv(name)
        yield


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def make_app(tmp_path, clock):
    """Returns a function that starts the app again on the same data folder."""
    return lambda **config: seeded_app(tmp_path, CLOCK=clock, **config)


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def ann(app):
    return Visitor(app)


@pytest.fixture
def bob(app):
    return Visitor(app)


@pytest.fixture
def noon(clock, monkeypatch):
    """Sets the clock far from midnight, and makes the daily fleet's par quick to compute."""
    clock.set("2030-03-01T12:00:00")
    monkeypatch.setattr("webapp.play.daily.PAR_GAMES", 1)
