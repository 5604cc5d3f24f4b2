"""Connections and transactions."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.files import WatchedConnection, open_file

LOCK_WAIT_SECONDS = 2
WRITES_PER_CHECKPOINT = 100


@contextmanager
def reporting_failure() -> Iterator[None]:
    """Raises UnavailableError if the database is locked, full or otherwise unusable."""
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # These are bugs in our code, and not problems with the disk.
    except sqlite3.DatabaseError as error:
        raise UnavailableError(str(error)) from error


def connect(path: Path, wait: float) -> WatchedConnection:
    # With mode=rw, a missing file is an error. By default SQLite would create an empty database.
    uri = f"{path.absolute().as_uri()}?mode=rw"
    connection = sqlite3.connect(
        uri,
        timeout=wait,
        isolation_level=None,
        uri=True,
        factory=WatchedConnection,
        check_same_thread=False,  # Any thread may run the connection's `__del__`.
    )
    connection.execute("PRAGMA wal_autocheckpoint = 0")  # See `Database._checkpoint`.
    # With this, invalid UTF-8 damages one value and does not stop the whole query.
    connection.text_factory = partial(str, errors="replace")
    return connection


class Database:
    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self.path = path
        self.now = clock
        self._file = open_file(path)
        self._local = threading.local()
        self._writes = count()

    @property
    def _connection(self) -> WatchedConnection:
        """This thread's connection. It is opened on first use, which is after a server forks."""
        connection: WatchedConnection | None = getattr(self._local, "connection", None)
        if connection is None:
            connection = self.connect()
            connection.execute("PRAGMA foreign_keys = ON")
            # A shot that was answered must survive a power cut too.
            connection.execute("PRAGMA synchronous = FULL")
            connection.watch(self._file)
            self._local.connection = connection
        return connection

    def connect(self) -> WatchedConnection:
        self._file.check()
        return connect(self.path, LOCK_WAIT_SECONDS)

    def close(self) -> None:
        """Closes this thread's connection."""
        if connection := self._local.__dict__.pop("connection", None):
            connection.close()

    def rows(self, sql: str, *values: object) -> list[Any]:
        with reporting_failure():
            if self._file.has_moved:  # A read can do no harm, so it gets only the cheap check.
                self._connection.check()
            return self._connection.execute(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> Any:
        return next(iter(self.rows(sql, *values)), None)

    def column(self, sql: str, *values: object) -> list[Any]:
        """Returns the first value of each row."""
        return [row[0] for row in self.rows(sql, *values)]

    def value(self, sql: str, *values: object) -> Any:
        """Returns the first value of the first row, or None if there is no row."""
        return next(iter(self.column(sql, *values)), None)

    def insert(self, table: str, **row: object) -> None:
        columns, marks = ", ".join(row), ", ".join("?" * len(row))
        self.change(f"INSERT INTO {table} ({columns}) VALUES ({marks})", *row.values())  # noqa: S608

    def change(self, sql: str, *values: object) -> int:
        """Runs a statement that writes, and returns the number of rows that it changed."""
        with reporting_failure() if self.in_transaction else self.transaction():
            return self._connection.execute(sql, values).rowcount

    @contextmanager
    def lazy_transaction(self) -> Iterator[None]:
        """Commits the writes inside it together, but takes no lock until the first write."""
        self._local.lazy_transaction = True
        try:
            with reporting_failure(), self._connection:
                yield
        finally:
            self._local.lazy_transaction = False

    @property
    def in_transaction(self) -> bool:
        return hasattr(self._local, "connection") and self._connection.in_transaction

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commits all the writes or none. A nested transaction commits with the outer one."""
        with reporting_failure():
            connection = self._connection
            if not connection.in_transaction:
                self._begin()
                if not getattr(self._local, "lazy_transaction", False):
                    with connection:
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

    def _begin(self) -> None:
        self._connection.check()
        if next(self._writes) % WRITES_PER_CHECKPOINT == 0:
            self._checkpoint()
        self._connection.execute("BEGIN IMMEDIATE")

    def _checkpoint(self) -> None:
        """Copies the write-ahead log into the database file, while holding the write lock.

        Up to 3.51.2, SQLite can corrupt the file if a write lands just as a checkpoint begins. Its
        automatic checkpoints do not take the write lock. A connection that holds the lock cannot
        run a checkpoint, so a second connection does.
        """
        with self._connection as holder, closing(self.connect()) as copier:
            holder.execute("BEGIN IMMEDIATE")
            with suppress(sqlite3.OperationalError):  # On a full disk, the log may still have room.
                copier.execute("PRAGMA wal_checkpoint(PASSIVE)")
