import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.storage.stored import damage_an_index, load_dump
from webapp.storage.sqlite import copies
from webapp.storage.sqlite.connections import exclusive_lock
from webapp.storage.sqlite.files import FILE_NAME
from webapp.storage.sqlite.folder import open_folder


@pytest.fixture
def backups(tmp_path):
    load_dump(tmp_path, "schema_7_every_stage.sql")
    return tmp_path / "backups"


def numbers_in(folder):
    return sorted(int(path.name.split("-")[2]) for path in folder.iterdir())


def games_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT count(*) FROM games").fetchone()[0]


def test_a_file_is_written_once_and_never_overwritten(operator, backups, tmp_path):
    assert operator("backup", backups) == (0, f"Backed up to {backups}\n")
    assert games_in(backups) == games_in(tmp_path / FILE_NAME) > 0
    for flags in ([], ["--keep", 1]):
        status, said = operator("backup", backups, *flags)
        assert (status, "already exists" in said) == (2, True)


def test_a_folder_keeps_the_last_copies_or_all_of_them(operator, backups):
    for _ in range(4):
        status, said = operator("backup", backups, "--keep", 2)
    assert (status, said.count("Removed"), numbers_in(backups)) == (0, 1, [3, 4])
    operator("backup", backups)
    assert numbers_in(backups) == [3, 4, 5]


def test_a_name_that_ends_in_a_slash_is_a_folder(operator, backups):
    operator("backup", f"{backups}/")
    assert numbers_in(backups) == [1]


def test_copies_from_a_wrong_clock_are_still_removed_in_order(operator, backups):
    operator("backup", backups, "--keep", 2)
    (first,) = backups.iterdir()
    first.rename(first.with_name(first.name[:-18] + "2999-01-01.sqlite3"))
    for _ in range(2):
        operator("backup", backups, "--keep", 2)
    assert numbers_in(backups) == [2, 3]


def test_a_new_database_never_removes_the_copies_of_another(operator, backups, tmp_path):
    operator("backup", backups, "--keep", 1)
    (good,) = backups.iterdir()
    renamed = shutil.copy(good, backups / "2030-01-01.sqlite3")
    open_folder(tmp_path / "unmounted")
    for _ in range(3):
        assert operator("backup", backups, "--keep", 1, folder=tmp_path / "unmounted")[0] == 0
    assert (good.exists(), renamed.exists(), len(list(backups.iterdir()))) == (True, True, 3)


def test_a_database_keeps_its_identity_through_a_migration(operator, backups, tmp_path):
    operator("backup", backups, "--keep", 1)
    open_folder(tmp_path)
    operator("backup", backups, "--keep", 1)
    assert numbers_in(backups) == [2]


def test_copies_of_a_database_with_no_identity_are_never_removed(operator, tmp_path):
    load_dump(tmp_path, "schema_1_few_games.sql")
    for _ in range(2):
        operator("backup", tmp_path / "backups", "--keep", 1)
    assert numbers_in(tmp_path / "backups") == [1, 2]


def test_a_damaged_index_fails_the_backup_and_removes_nothing(operator, backups, tmp_path):
    operator("backup", backups, "--keep", 1)
    before = list(backups.iterdir())
    damage_an_index(tmp_path / FILE_NAME)
    for words in ([backups, "--keep", 1], [backups / "copy"]):
        status, said = operator("backup", *words)
        assert (status, "damaged" in said, list(backups.iterdir())) == (2, True, before)


@pytest.mark.parametrize("content", [b"", b"not a database, but long enough to look like one" * 9])
def test_a_backup_of_no_database_fails_and_leaves_nothing(operator, tmp_path, content):
    (tmp_path / FILE_NAME).write_bytes(content)
    assert operator("backup", tmp_path / "copy")[0] == 2
    assert operator("backup", tmp_path / "backups", "--keep", 1)[0] == 2
    assert list(tmp_path.iterdir()) == [tmp_path / FILE_NAME]


def test_a_backup_clears_what_a_killed_one_left_but_not_a_running_ones(operator, backups):
    killed, busy = (backups / f"{copies.UNFINISHED}{name}" for name in ("killed", "busy"))
    for each in (killed, busy):
        each.mkdir(parents=True)
        (each / FILE_NAME).write_text("half")
    with exclusive_lock(busy / copies.IN_USE, wait=0):
        operator("backup", backups / "copy")
    assert sorted(backups.iterdir()) == [busy, backups / "copy"]
