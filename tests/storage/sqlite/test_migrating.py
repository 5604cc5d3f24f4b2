import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.storage.stored import RELEASES, damage_an_index, load_dump
from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite import migrating
from webapp.storage.sqlite.files import FILE_NAME
from webapp.storage.sqlite.folder import open_folder
from webapp.storage.sqlite.migrating import MIGRATIONS

DUMPS = sorted(path.name for path in RELEASES.glob("*.sql"))


def query(folder, sql):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        return connection.execute(sql).fetchall()


def normalised(sql):
    """Removes the comments, the quotes around names and the differences in spacing."""
    plain = re.sub(r'--.*|"', "", sql or "")
    return " ".join(re.findall(r"'[^']*'|\w+|\S", plain))


def schema_of(folder):
    rows = query(folder, "SELECT type, name, sql FROM sqlite_master")
    schema = {(kind, name): normalised(sql) for kind, name, sql in rows}
    return schema | {"version": query(folder, "PRAGMA user_version")}


@pytest.mark.parametrize("dump", DUMPS)
def test_a_migrated_database_has_the_same_schema_as_a_new_one(tmp_path, dump):
    open_folder(tmp_path)
    load_dump(tmp_path / "old", dump)
    open_folder(tmp_path / "old")
    assert schema_of(tmp_path / "old") == schema_of(tmp_path)


def test_the_schema_has_no_triggers(database):
    assert database.rows("SELECT name FROM sqlite_master WHERE type = 'trigger'") == []


def test_each_migration_is_named_after_the_version_that_it_creates():
    numbers = [script.name[:3] for script in MIGRATIONS]
    assert numbers == [f"{version:02}_" for version in range(2, migrating.LATEST_VERSION + 1)]


def test_a_new_migration_runs_once_and_a_failed_one_changes_nothing(tmp_path, monkeypatch):
    open_folder(tmp_path)
    before, script = schema_of(tmp_path), tmp_path / "medals.sql"
    monkeypatch.setattr(migrating, "MIGRATIONS", [*MIGRATIONS, script])
    monkeypatch.setattr(migrating, "LATEST_VERSION", migrating.LATEST_VERSION + 1)
    script.write_text("CREATE TABLE medals (name TEXT);\nnot SQL")
    with pytest.raises(UnavailableError):
        open_folder(tmp_path)
    assert (schema_of(tmp_path), list(tmp_path.glob("before-*"))) == (before, [])
    script.write_text("-- A comment; with a semicolon.\nCREATE TABLE medals (name TEXT)")
    open_folder(tmp_path)
    open_folder(tmp_path)
    assert query(tmp_path, "PRAGMA user_version") == [(len(MIGRATIONS) + 2,)]
    assert query(tmp_path, "SELECT * FROM medals") == []


def test_a_failed_migration_also_undoes_the_migrations_before_it(tmp_path, monkeypatch):
    load_dump(tmp_path, "schema_1_few_games.sql")
    before, script = schema_of(tmp_path), tmp_path / "broken.sql"
    script.write_text("not SQL;")
    monkeypatch.setattr(migrating, "MIGRATIONS", [*MIGRATIONS, script])
    monkeypatch.setattr(migrating, "LATEST_VERSION", migrating.LATEST_VERSION + 1)
    with pytest.raises(UnavailableError):
        open_folder(tmp_path)
    assert (schema_of(tmp_path), list(tmp_path.glob("before-*"))) == (before, [])


def test_workers_that_start_together_migrate_once(tmp_path):
    load_dump(tmp_path, "schema_1_few_games.sql")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(open_folder, [tmp_path] * 8))
    assert query(tmp_path, "PRAGMA user_version") == [(migrating.LATEST_VERSION,)]
    assert len(list(tmp_path.glob("before-*"))) == 1
    assert query(tmp_path, "SELECT count(*) FROM daily_secret") == [(1,)]


def migrated_setup(folder, literal):
    """Migrates a database whose remembered setup is this SQL value."""
    change = (
        "DELETE FROM session_values;"
        f"INSERT INTO session_values SELECT min(id), 'setup', {literal} FROM players;"
    )
    load_dump(folder, "schema_1_few_games.sql", then=change)
    open_folder(folder)
    ((value,),) = query(folder, "SELECT value FROM session_values")
    return value


@pytest.mark.parametrize("tick", ["y", "on", "1", " Yes "])
def test_a_remembered_shoot_again_becomes_the_turn(tmp_path, tick):
    setup = json.dumps({"player": "Åsa", "shoot_again": tick})
    assert json.loads(migrated_setup(tmp_path, f"'{setup}'")) == {"player": "Åsa", "turn": "again"}


@pytest.mark.parametrize("tick", ["", "0", "False", "n", " NO\t", "off"])
def test_a_remembered_shoot_again_that_was_not_ticked_is_removed(tmp_path, tick):
    setup = json.dumps({"width": "8", "shoot_again": tick})
    assert json.loads(migrated_setup(tmp_path, f"'{setup}'")) == {"width": "8"}


@pytest.mark.parametrize(
    "value",
    ['{"turn": "salvo"}', '{"shoot_again": "y"', '{"shoot_again": []}', "7", "[" * 10_000, b"\xff"],
    ids=lambda value: ascii(value[:20]),
)
def test_any_other_setup_is_left_alone_even_if_it_is_damaged(tmp_path, value):
    literal = f"x'{value.hex()}'" if isinstance(value, bytes) else f"'{value}'"
    assert migrated_setup(tmp_path, literal) == value


@pytest.mark.parametrize("dump", DUMPS)
def test_a_migration_first_keeps_a_copy_and_logs_both_facts(tmp_path, caplog, dump):
    load_dump(tmp_path, dump)
    before = schema_of(tmp_path), query(tmp_path, "SELECT * FROM games ORDER BY id")
    for _ in range(2):
        open_folder(tmp_path)
    (copy,) = tmp_path.glob("before-*")
    kept, migrated = caplog.messages
    assert (str(copy) in kept, f"to {migrating.LATEST_VERSION}" in migrated) == (True, True)
    (tmp_path / "old").mkdir()
    old = copy.rename(tmp_path / "old" / FILE_NAME).parent
    assert (schema_of(old), query(old, "SELECT * FROM games ORDER BY id")) == before


def test_a_database_that_cannot_be_copied_is_not_migrated(tmp_path):
    load_dump(tmp_path, "schema_7_every_stage.sql")
    damage_an_index(tmp_path / FILE_NAME)
    with pytest.raises(UnavailableError, match="damaged"):
        open_folder(tmp_path)
    assert query(tmp_path, "PRAGMA user_version") == [(7,)]


@pytest.mark.parametrize(("then", "remembers"), [("", 1), ("UPDATE seats SET forgotten = 1;", 0)])
def test_fleets_that_were_forgotten_in_release_1_1_leave_the_open_games(tmp_path, then, remembers):
    load_dump(tmp_path, "schema_7_every_stage.sql", then=then)
    open_folder(tmp_path)
    fleets = "json_array_length(record, '$.seats[1].fleets_seen')"
    assert query(tmp_path, f"SELECT max({fleets}) > 0 FROM games WHERE stage != 'over'") == [
        (remembers,)
    ]


def test_a_migration_applies_the_limit_on_reviews(tmp_path):
    fill = "REPLACE INTO reviews SELECT id, 1, 1, zeroblob(1000000) FROM games;"
    load_dump(tmp_path, "schema_7_every_stage.sql", then=fill)
    open_folder(tmp_path)
    assert query(tmp_path, "SELECT count(*) FROM reviews") == [(20,)]
