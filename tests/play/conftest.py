import pytest

from tests.helpers.players import Player
from webapp.storage.sqlite.folder import open_folder


@pytest.fixture
def database(tmp_path, clock):
    database, _ = open_folder(tmp_path, clock)
    database.change("UPDATE daily_secret SET secret = 'seeded'")
    database.row("PRAGMA synchronous = OFF")  # No test here is about a power cut.
    return database


@pytest.fixture
def host(database):
    return Player(database, "host")


@pytest.fixture
def guest(database):
    return Player(database, "guest")
