import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.storage.stored import RELEASES, load_dump
from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite import migrating
from webapp.storage.sqlite.files import FILE_NAME
from webapp.storage.sqlite.migrating import migrate
from webapp.storage.sqlite.schema import MIGRATIONS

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
    migrate(tmp_path / FILE_NAME)
    load_dump(tmp_path / "old", dump)
    migrate(tmp_path / "old" / FILE_NAME)
    assert schema_of(tmp_path / "old") == schema_of(tmp_path)


def test_the_schema_has_no_triggers(database):
    assert database.rows("SELECT name FROM sqlite_master WHERE type = 'trigger'") == []


def test_each_migration_is_named_after_the_version_that_it_creates():
    numbers = [script.name[:3] for script in MIGRATIONS[1:]]
    assert numbers == [f"{version:02}_" for version in range(2, len(MIGRATIONS) + 1)]


def test_a_new_migration_runs_once_and_a_failed_one_changes_nothing(tmp_path, monkeypatch):
    migrate(tmp_path / FILE_NAME)
    before, script = schema_of(tmp_path), tmp_path / "medals.sql"
    monkeypatch.setattr(migrating, "MIGRATIONS", [*MIGRATIONS, script])
    script.write_text("CREATE TABLE medals (name TEXT);\nnot SQL")
    with pytest.raises(UnavailableError):
        migrate(tmp_path / FILE_NAME)
    assert schema_of(tmp_path) == before
    script.write_text("-- A comment; with a semicolon.\nCREATE TABLE medals (name TEXT)")
    migrate(tmp_path / FILE_NAME)
    migrate(tmp_path / FILE_NAME)
    assert query(tmp_path, "PRAGMA user_version") == [(len(MIGRATIONS) + 1,)]
    assert query(tmp_path, "SELECT * FROM medals") == []


def test_a_failed_migration_also_undoes_the_migrations_before_it(tmp_path, monkeypatch):
    load_dump(tmp_path, "schema_1_few_games.sql")
    before, script = schema_of(tmp_path), tmp_path / "broken.sql"
    script.write_text("not SQL;")
    monkeypatch.setattr(migrating, "MIGRATIONS", [*MIGRATIONS, script])
    with pytest.raises(UnavailableError):
        migrate(tmp_path / FILE_NAME)
    assert schema_of(tmp_path) == before


def test_workers_that_start_together_migrate_once(tmp_path):
    load_dump(tmp_path, "schema_1_few_games.sql")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(migrate, [tmp_path / FILE_NAME] * 8))
    assert query(tmp_path, "PRAGMA user_version") == [(len(MIGRATIONS),)]
    assert query(tmp_path, "SELECT count(*) FROM daily_secret") == [(1,)]


def migrated_setup(folder, literal):
    """Migrates a database whose remembered setup is this SQL value."""
    change = (
        "DELETE FROM session_values;"
        f"INSERT INTO session_values SELECT min(id), 'setup', {literal} FROM players;"
    )
    load_dump(folder, "schema_1_few_games.sql", then=change)
    migrate(folder / FILE_NAME)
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
