"""Queries and transactions on the live database."""

import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar
from weakref import finalize

from webapp.storage.sqlite.checkpoints import Checkpointer
from webapp.storage.sqlite.connections import connect, reporting_failure
from webapp.storage.sqlite.files import open_file

# A long job holds the write lock for this long, and then leaves it free for as long.
BATCH_SECONDS = 0.025

T = TypeVar("T")


class Database:
    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self.path = path
        self.now = clock
        self._file = open_file(path)
        self._local = threading.local()

    @cached_property
    def _checkpointer(self) -> Checkpointer:
        """This and the connections are opened on first use, which is after a server forks."""
        checkpointer = Checkpointer(self._file)
        finalize(self, checkpointer.close)  # It also runs when Python exits.
        return checkpointer

    @property
    def _connection(self) -> sqlite3.Connection:
        """Each thread has its own connection."""
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if connection is None:
            connection = self._local.connection = self.connect()
            connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def connect(self) -> sqlite3.Connection:
        self._checkpointer.check_files()
        return connect(self.path)

    def rows(self, sql: str, *values: object) -> list[Any]:
        with reporting_failure():
            if self._file.has_moved:  # A read can do no harm, so it gets only the cheap check.
                self._checkpointer.check_files()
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
        self._checkpointer.check_files()
        self._connection.execute("BEGIN IMMEDIATE")
        self._checkpointer.schedule()

    def in_batches(self, change: Callable[[T], object], items: Iterable[T]) -> None:
        """Calls `change` for each item, in many short transactions, so that others can write too.

        Call this outside `transaction`, because it commits as it goes.
        """
        remaining = deque(items)
        while remaining:
            with self.transaction():
                deadline = time.monotonic() + BATCH_SECONDS
                change(remaining.popleft())
                while remaining and time.monotonic() < deadline:
                    change(remaining.popleft())
            if remaining:
                with reporting_failure():
                    self._connection.commit()  # A lazy transaction would keep the lock.
                time.sleep(BATCH_SECONDS)
