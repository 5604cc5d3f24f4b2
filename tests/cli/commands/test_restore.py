import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.helpers.servers import Client, running
from tests.storage.stored import damage_an_index, load_dump
from webapp.storage.sqlite.files import FILE_NAME


@pytest.fixture
def backup(tmp_path):
    """The data folder has one frozen database, and the backup is another."""
    load_dump(tmp_path, "schema_7_every_stage.sql")
    load_dump(tmp_path / "other", "schema_1_few_games.sql")
    return tmp_path / "other" / FILE_NAME


def games_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return set(connection.execute("SELECT id FROM games"))


def test_it_keeps_each_database_that_it_replaces(operator, backup, tmp_path):
    live, untouched = tmp_path / FILE_NAME, backup.read_bytes()
    before = games_in(live)
    status, said = operator("restore", backup)
    assert (status, games_in(live), backup.read_bytes()) == (0, games_in(backup), untouched)
    assert said.endswith(f"{tmp_path / 'replaced-1.sqlite3'}\n")
    operator("restore", tmp_path / "replaced-1.sqlite3")
    assert (games_in(live), games_in(tmp_path / "replaced-2.sqlite3")) == (before, games_in(backup))


def test_it_works_in_a_new_folder_and_over_a_file_that_is_no_database(operator, backup, tmp_path):
    assert operator("restore", backup, folder=tmp_path / "new")[0] == 0
    (tmp_path / FILE_NAME).write_text("junk" * 1000)
    assert operator("restore", backup)[0] == 0
    assert (tmp_path / "replaced-1.sqlite3").read_text() == "junk" * 1000
    assert games_in(tmp_path / "new" / FILE_NAME) == games_in(tmp_path / FILE_NAME) != set()


def test_a_kept_database_never_gets_the_name_of_a_leftover_log(operator, backup, tmp_path):
    (tmp_path / FILE_NAME).replace(tmp_path / f"{FILE_NAME}-wal")
    assert "had no database" in operator("restore", backup)[1]
    assert operator("restore", backup)[1].endswith("replaced-2.sqlite3\n")


def run_sql(script):
    def change(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)

    return change


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (damage_an_index, "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "malformed"),
        (lambda path: path.write_text("junk" * 1000), "not a database"),
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: path.unlink(), "no such file"),
        (run_sql("DROP TABLE seats"), "not Battleship's"),
        (run_sql("PRAGMA user_version = 99"), "newer release"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_changes(operator, backup, tmp_path, spoil, words):
    spoil(backup)
    before = (tmp_path / FILE_NAME).read_bytes()
    status, said = operator("restore", backup)
    assert (status, words in said) == (2, True)
    assert [path.read_bytes() for path in tmp_path.glob("*.sqlite3")] == [before]


def test_it_refuses_while_an_older_release_has_the_database_open(operator, backup, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as older:
        older.executescript("PRAGMA journal_mode = WAL; SELECT * FROM games")
        assert "a server is using" in operator("restore", backup)[1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot move an open file")
def test_it_waits_for_the_server_and_sorts_out_the_log_of_a_killed_one(operator, backup, tmp_path):
    live, wanted = tmp_path / FILE_NAME, games_in(backup)
    with running(tmp_path) as (_, port), Client(port) as player:
        away = live.rename(tmp_path / "away")
        assert "a server is using" in operator("restore", backup)[1]
        away.rename(live)
        player.start("easy")
    new_game = (player.url.rpartition("/")[2],)
    for name in (FILE_NAME, f"{FILE_NAME}-wal"):
        shutil.copy(tmp_path / name, backup.with_name(f"whole-{name}"))
    assert operator("restore", backup)[0] == 0
    assert (games_in(live), new_game in games_in(tmp_path / "replaced-1.sqlite3")) == (wanted, True)
    operator("restore", backup.with_name(f"whole-{FILE_NAME}"))
    assert new_game in games_in(live)
