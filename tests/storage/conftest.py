import pytest

from tests.storage.stored import Player
from webapp.storage.sqlite.folder import open_folder


@pytest.fixture
def database(tmp_path, clock):
    database, _ = open_folder(tmp_path, clock)
    return database


@pytest.fixture
def host(database):
    return Player(database, "host's device")


@pytest.fixture
def guest(database):
    return Player(database, "guest's device")
