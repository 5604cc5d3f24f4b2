"""Whether a shot could be stored just now."""

import time
from contextlib import closing

from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.database import Database, reporting_failure

PROBE_BYTES = 48 * 1024  # More than a shot or a new game writes.
# A look for damage reads the whole file, so the next waits this many times as long as it took.
REST = 200


class Health:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._sound_until = 0.0

    def check(self) -> None:
        """Raises UnavailableError."""
        self._database.row("SELECT 1 FROM games LIMIT 1")
        if time.monotonic() >= self._sound_until:
            self._look_for_damage()
        self._database.change(
            "REPLACE INTO probe (id, noise) VALUES (1, randomblob(?))", PROBE_BYTES
        )

    def _look_for_damage(self) -> None:
        began = time.thread_time()
        # A new connection, since an old one would answer from the pages that it has in memory.
        with reporting_failure(), closing(self._database.connect()) as connection:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise UnavailableError(f"the file is malformed: {' '.join(verdict.split())}")
        self._sound_until = time.monotonic() + REST * (time.thread_time() - began)
