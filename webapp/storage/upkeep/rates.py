"""The counts behind the rate limits. All workers share them, through a small database of their own.

They are not in the main database, because they must not take its write lock or enter a backup.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from webapp.storage.sqlite.connections import LOCK_WAIT_SECONDS, reporting_failure

FILE_NAME = "rates.sqlite3"
SCHEMA = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA wal_autocheckpoint = 100;
    CREATE TABLE IF NOT EXISTS counts (key TEXT PRIMARY KEY, used INTEGER, ends REAL) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS counts_by_end ON counts (ends);
"""
ADD = "INSERT INTO counts VALUES (?, ?, ?) ON CONFLICT (key) DO UPDATE SET used = used + ?"


class Limit(NamedTuple):
    key: str
    most: int
    seconds: int


class RateCounts:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._lock = Lock()

    @cached_property
    def _connection(self) -> sqlite3.Connection:
        """It is opened on first use, which is after a server forks."""
        with suppress(OSError):  # SQLite then reports the cause.
            self._path.touch(0o600)
        connection = sqlite3.connect(self._path, timeout=LOCK_WAIT_SECONDS, check_same_thread=False)
        connection.executescript(SCHEMA)
        return connection

    def spend(self, limits: Sequence[Limit], cost: int, now: float) -> float:
        """Counts the cost and returns 0 or, if a limit is used up, returns the seconds to wait."""
        with self._lock, reporting_failure(), self._connection as connection:
            connection.execute("DELETE FROM counts WHERE ends <= ?", (now,))  # This takes the lock.
            waits = []
            for key, most, seconds in limits:
                row = connection.execute("SELECT used, ends FROM counts WHERE key = ?", (key,))
                used, ends = row.fetchone() or (0, now + seconds)
                if used + max(cost, 1) > most:
                    waits.append(ends - now)
            if not waits:
                rows = [(key, cost, now + seconds, cost) for key, _, seconds in limits]
                connection.executemany(ADD, rows)
        return max(waits, default=0)
