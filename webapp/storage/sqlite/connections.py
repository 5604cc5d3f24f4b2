"""Opens SQLite connections, and uses them as locks between processes."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from webapp.storage.errors import UnavailableError

LOCK_WAIT_SECONDS = 2


@contextmanager
def reporting_failure() -> Iterator[None]:
    """Raises UnavailableError if the database is locked, full or otherwise unusable."""
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # These are bugs in our code, and not problems with the disk.
    except sqlite3.DatabaseError as error:
        raise UnavailableError(str(error)) from error


def connect(path: Path, wait: float = LOCK_WAIT_SECONDS) -> sqlite3.Connection:
    # With mode=rw, a missing file is an error. By default SQLite would create an empty database.
    uri = f"{path.absolute().as_uri()}?mode=rw"
    connection = sqlite3.connect(
        uri, timeout=wait, isolation_level=None, uri=True, check_same_thread=False
    )
    connection.execute("PRAGMA wal_autocheckpoint = 0")  # checkpoints.py says why.
    # A shot that was answered must survive a power cut. On macOS that also needs `fullfsync`.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")
    connection.execute("PRAGMA journal_size_limit = 8000000")  # A log that grew shrinks again.
    # With this, invalid UTF-8 damages one value and does not stop the whole query.
    connection.text_factory = partial(str, errors="replace")
    return connection


@contextmanager
def exclusive_lock(path: Path, wait: float) -> Iterator[None]:
    """Locks a file against other processes, on any platform. The lock ends if its process dies."""
    with closing(sqlite3.connect(path, timeout=wait)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def shared_lock(path: Path, wait: float) -> sqlite3.Connection:
    """Blocks `exclusive_lock` until the returned connection is closed."""
    lock = sqlite3.connect(path, timeout=wait, check_same_thread=False)
    lock.execute("BEGIN")
    lock.execute("SELECT * FROM sqlite_master")
    return lock
