"""Checks if the database could store a shot right now."""

import time
from contextlib import closing

from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.connections import reporting_failure
from webapp.storage.sqlite.database import Database

PROBE_BYTES = 48 * 1024  # This is more than a shot or a new game writes.
# A scan for damage reads the whole file. The next scan waits this many times as long as it took.
SCAN_PAUSE_FACTOR = 200


class Health:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._next_scan = 0.0

    def check(self) -> None:
        """Raises UnavailableError if the database is damaged, or cannot be read or written."""
        self._database.row("SELECT 1 FROM games LIMIT 1")
        if time.monotonic() >= self._next_scan:
            self._scan_for_damage()
        sql = "REPLACE INTO probe (id, noise) VALUES (1, randomblob(?))"
        self._database.change(sql, PROBE_BYTES)

    def _scan_for_damage(self) -> None:
        began = time.thread_time()
        # This needs a new connection, because an old one would check its cached pages.
        with reporting_failure(), closing(self._database.connect()) as connection:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise UnavailableError(f"the file is malformed: {' '.join(verdict.split())}")
        self._next_scan = time.monotonic() + SCAN_PAUSE_FACTOR * (time.thread_time() - began)
