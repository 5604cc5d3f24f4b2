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
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # These are faults of the code, not of the disk.
    except sqlite3.DatabaseError as error:
        raise UnavailableError(str(error)) from error


def connect(path: Path, wait: float) -> WatchedConnection:
    # mode=rw: a database that has gone missing is an error, not a new empty one.
    uri = f"{path.absolute().as_uri()}?mode=rw"
    connection = sqlite3.connect(
        uri,
        timeout=wait,
        isolation_level=None,
        uri=True,
        factory=WatchedConnection,
        check_same_thread=False,  # Its last check is made by whichever thread collects it.
    )
    connection.execute("PRAGMA wal_autocheckpoint = 0")  # See `Database._checkpoint`.
    # Bytes that are not text then spoil one value, and not the whole query.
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
        """One for each thread, opened on first use, and so after a server has forked."""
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
        """Close this thread's connection."""
        if connection := self._local.__dict__.pop("connection", None):
            connection.close()

    def rows(self, sql: str, *values: object) -> list[Any]:
        with reporting_failure():
            if self._file.has_moved:  # A read can do no harm, so it makes only the cheapest check.
                self._connection.check()
            return self._connection.execute(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> Any:
        return next(iter(self.rows(sql, *values)), None)

    def change(self, sql: str, *values: object) -> int:
        """Returns how many rows were changed."""
        with reporting_failure() if self.in_transaction else self.transaction():
            return self._connection.execute(sql, values).rowcount

    @contextmanager
    def lazy_transaction(self) -> Iterator[None]:
        """The writes inside are committed together. Until the first, no lock is held."""
        self._local.lazy_transaction = True
        try:
            with reporting_failure(), self._connection:
                yield
        finally:
            self._local.lazy_transaction = False

    @property
    def in_transaction(self) -> bool:
        """And has yet to commit."""
        return hasattr(self._local, "connection") and self._connection.in_transaction

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it or none. Inside another transaction, it is committed with that one."""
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
        """Copy the log into the file, while holding the lock that every write needs.

        Up to 3.51.2, SQLite can corrupt the file if a write lands just as a checkpoint begins. Its
        own checkpoints take no such lock, and a connection that holds it cannot run one.
        """
        with self._connection as holder, closing(self.connect()) as copier:
            holder.execute("BEGIN IMMEDIATE")
            with suppress(sqlite3.OperationalError):  # On a full disk, the log may still have room.
                copier.execute("PRAGMA wal_checkpoint(PASSIVE)")
