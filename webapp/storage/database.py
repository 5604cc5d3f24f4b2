"""Connections, transactions, migration and backup."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from webapp.storage.errors import UnavailableError
from webapp.storage.schema import MIGRATIONS

FILE_NAME = "battleship.sqlite3"
LOCK_WAIT_SECONDS = 2
START_WAIT_SECONDS = 20


@contextmanager
def _reporting_failure() -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # These are faults of the code, not of the disk.
    except sqlite3.DatabaseError as error:
        raise UnavailableError(str(error)) from error


class Database:
    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self.path = folder / FILE_NAME
        self.now = clock
        self._local = threading.local()

    def _connect(self, wait: float) -> sqlite3.Connection:
        # mode=rw: a database that has gone missing is an error, not a new empty one.
        uri = f"{self.path.absolute().as_uri()}?mode=rw"
        return sqlite3.connect(uri, timeout=wait, isolation_level=None, uri=True)

    @property
    def _connection(self) -> sqlite3.Connection:
        """One for each thread, opened on first use, and so after a server has forked."""
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if connection is None:
            connection = self._connect(LOCK_WAIT_SECONDS)
            connection.execute("PRAGMA foreign_keys = ON")
            # A shot that was answered must survive a power cut too.
            connection.execute("PRAGMA synchronous = FULL")
            self._local.connection = connection
        return connection

    def close(self) -> None:
        """Close this thread's connection."""
        if connection := self._local.__dict__.pop("connection", None):
            connection.close()

    def rows(self, sql: str, *values: object) -> list[Any]:
        with _reporting_failure():
            return self._connection.execute(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> Any:
        return next(iter(self.rows(sql, *values)), None)

    def change(self, sql: str, *values: object) -> int:
        """Returns how many rows were changed."""
        with _reporting_failure():
            return self._writer().execute(sql, values).rowcount

    @contextmanager
    def one_commit(self) -> Iterator[None]:
        """The writes inside are committed together. Until the first, no lock is held."""
        self._local.one_commit = True
        try:
            with _reporting_failure(), self._connection:
                yield
        finally:
            self._local.one_commit = False

    @property
    def has_written(self) -> bool:
        """Within `one_commit`."""
        return self._connection.in_transaction

    def _writer(self) -> sqlite3.Connection:
        connection = self._connection
        if getattr(self._local, "one_commit", False) and not connection.in_transaction:
            connection.execute("BEGIN IMMEDIATE")
        return connection

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it or none. Inside another transaction, it is committed with that one."""
        with _reporting_failure():
            connection = self._writer()
            if not connection.in_transaction:
                with connection:
                    connection.execute("BEGIN IMMEDIATE")
                    yield
                return
            connection.execute("SAVEPOINT part")
            try:
                yield
            except Exception:
                if connection.in_transaction:  # A full disk has rolled everything back already.
                    connection.execute("ROLLBACK TO part")
                raise
            finally:
                if connection.in_transaction:
                    connection.execute("RELEASE part")

    def check(self) -> None:
        self.row("SELECT 1 FROM games LIMIT 1")

    def migrate(self) -> None:
        """Create or upgrade the database. Safe when several processes start at once."""
        # Never reopen an existing file: closing it would drop this process's locks on it.
        with suppress(FileExistsError):
            self.path.touch(0o600, exist_ok=False)
        with _reporting_failure(), closing(self._connect(START_WAIT_SECONDS)) as connection:
            _known_version(connection)
            _use_write_ahead_log(connection)
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                done = _known_version(connection)
                for version, statements in enumerate(MIGRATIONS[done:], done + 1):
                    for statement in statements:
                        connection.execute(statement)
                    connection.execute(f"PRAGMA user_version = {version}")

    def back_up(self, target: Path) -> None:
        """Copy one consistent moment while games go on. `target` appears whole or not at all."""
        with TemporaryDirectory(dir=target.parent) as folder, _reporting_failure():
            copy = Path(folder) / FILE_NAME
            with closing(self._connect(START_WAIT_SECONDS)) as connection:
                connection.execute("VACUUM INTO ?", (str(copy),))
            copy.chmod(0o600)
            with copy.open("r+b") as written:
                os.fsync(written.fileno())
            copy.replace(target)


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
