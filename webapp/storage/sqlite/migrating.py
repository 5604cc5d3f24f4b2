"""Creates the database, or migrates it to the latest schema."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.database import connect, reporting_failure
from webapp.storage.sqlite.files import DatabaseFile, open_file
from webapp.storage.sqlite.schema import MIGRATIONS, SCHEMA

OLDEST_SQLITE = (3, 30)
START_WAIT_SECONDS = 20


def migrate(path: Path) -> None:
    """Does all the work in one transaction, so several processes can start at once."""
    with reporting_failure():
        _check_sqlite()
        # Never reopen an existing file: closing it would drop this process's locks on it.
        with suppress(FileExistsError):
            path.touch(0o600, exist_ok=False)
        file = open_file(path)
        file.drop_foreign_log(START_WAIT_SECONDS)
    with _opened(file) as connection:
        _known_version(connection)
        _use_write_ahead_log(connection)
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Another process may have migrated the database while this one waited for the lock.
            version = _known_version(connection)
            for script in MIGRATIONS[version:] if version else [SCHEMA]:
                _run_script(connection, script)
            if version < len(MIGRATIONS):
                connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _run_script(connection: sqlite3.Connection, script: Path) -> None:
    """Runs one statement at a time, because `executescript` would commit the transaction."""
    statement = ""
    for line in script.read_text("utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            connection.execute(statement)
            statement = ""
    connection.execute(statement)  # The last statement may have no semicolon.


@contextmanager
def as_it_is(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens the database without migrating it, because an older server may be using it."""
    if not path.exists():
        raise UnavailableError(f"there is no database at {path}; check --data-dir")
    file = open_file(path)
    if file.has_foreign_log:
        raise UnavailableError(
            f"{path} was replaced or emptied while in use; restart the server first"
        )
    with _opened(file) as connection:
        if not connection.execute("PRAGMA user_version").fetchone()[0]:
            raise UnavailableError(f"{path} is empty, or is not Battleship's database")
        yield connection


@contextmanager
def _opened(file: DatabaseFile) -> Iterator[sqlite3.Connection]:
    with reporting_failure(), closing(connect(file.path, START_WAIT_SECONDS)) as connection:
        yield connection


def _check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest, found = ".".join(map(str, OLDEST_SQLITE)), sqlite3.sqlite_version
        raise UnavailableError(f"it needs SQLite {oldest} or later, and this Python has {found}")
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("SELECT json_valid('')")  # Before 3.38, a build could leave JSON out.


def _known_version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise UnavailableError(
            f"the database is from a newer release (schema {version}; this one knows "
            f"{len(MIGRATIONS)}). Upgrade Battleship, or restore a backup"
        )
    return version


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # This pragma can report a lock at once, without waiting as other statements do.
    deadline = time.monotonic() + START_WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
        else:
            return
