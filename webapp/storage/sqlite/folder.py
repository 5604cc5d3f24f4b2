"""Opens the data folder, which holds the database and the secret key."""

import os
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from weakref import finalize

from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.connections import (
    connect,
    exclusive_lock,
    reporting_failure,
    shared_lock,
)
from webapp.storage.sqlite.copies import schema_version
from webapp.storage.sqlite.database import Database
from webapp.storage.sqlite.files import FILE_NAME, DatabaseFile, open_file
from webapp.storage.sqlite.migrating import migrate

KEY_FILE = "secret.key"  # It is written last, so it shows that the folder has held a database.
SERVER_LOCK = "server.lock"  # Each running server holds a shared lock on this file.
START_LOCK = "start.lock"  # Workers that start together take turns by this lock.
START_WAIT_SECONDS = 600
OLDEST_SQLITE = (3, 30)


def open_folder(folder: Path, clock: Callable[[], float] = time.time) -> tuple[Database, str]:
    """Returns the migrated database and the secret key. A new folder gets new ones."""
    try:
        with reporting_failure():
            _check_sqlite()
            folder.mkdir(0o700, parents=True, exist_ok=True)
            in_use = shared_lock(folder / SERVER_LOCK, START_WAIT_SECONDS)
            with exclusive_lock(folder / START_LOCK, START_WAIT_SECONDS):
                database = Database(_prepare_database(folder), clock)
                key = _key(folder / KEY_FILE)
    except (OSError, UnavailableError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UnavailableError(f"cannot use the data folder {folder}: {cause}") from None
    finalize(database, in_use.close).atexit = False
    return database, key


def _prepare_database(folder: Path) -> Path:
    path = folder / FILE_NAME
    if not path.exists() or path.stat().st_size == 0:
        if (folder / KEY_FILE).exists():
            raise UnavailableError(
                f"its database, {FILE_NAME}, is missing or empty. To restore a backup, run: "
                f"battleship restore FILE --data-dir {folder}. "
                f"To start afresh with no games, delete {folder / KEY_FILE}"
            )
        path.touch(0o600)
    file = open_file(path)
    if _has_foreign_log(file):
        Path(f"{path}-shm").unlink(missing_ok=True)
        file.log.unlink()
    migrate(path)
    return path


def _has_foreign_log(file: DatabaseFile) -> bool:
    """Checks for the log of a database that somebody has replaced by hand."""
    return file.log.exists() and not file.uses_log


def _key(path: Path) -> str:
    if path.exists() and (key := path.read_text("latin-1").strip()):
        return key
    key = secrets.token_hex(32)
    with os.fdopen(os.open(path, os.O_CREAT | os.O_WRONLY | os.O_TRUNC, 0o600), "w") as file:
        file.write(key)
    return key


def _check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest, found = ".".join(map(str, OLDEST_SQLITE)), sqlite3.sqlite_version
        raise UnavailableError(f"it needs SQLite {oldest} or later, and this Python has {found}")
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("SELECT json_valid('')")  # Before 3.38, a build could leave JSON out.


@contextmanager
def without_migrating(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens the database for a command. A server of an older release may be using it."""
    if not path.exists():
        raise UnavailableError(f"there is no database at {path}; check --data-dir")
    file = open_file(path)
    if _has_foreign_log(file):
        raise UnavailableError(f"{path} was replaced while in use; restart the server first")
    with reporting_failure(), closing(connect(path, wait=20)) as connection:
        schema_version(connection)
        yield connection
