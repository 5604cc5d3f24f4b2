"""The time by which turn clocks and rooms run. It stands still while the server is down.

A request that uses it also notes that the server is up. After an outage, the time since the last
such note is not counted. So players may gain a few seconds, but they never lose any.
"""

import time

from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.database import Database
from webapp.storage.values import Timestamp, convert_or_none

NOTE_EVERY_SECONDS = 2


def _time_asleep() -> float:
    """This grows while the computer sleeps, and when its clock is put forward."""
    return time.time() - time.monotonic()


class Uptime:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._back_at, self._asleep = database.now(), _time_asleep()
        self._needs_note = False

    def now(self) -> float:
        seen, lost = self._read()
        now = self._database.now()
        self._needs_note |= abs(now - seen) >= NOTE_EVERY_SECONDS or seen < self._back_at
        return max(0, now - lost)

    def note(self) -> None:
        """Call this at the end of a request, so that no slow work holds the write lock."""
        if not self._needs_note:
            return
        try:
            with self._database.transaction():
                sql = "REPLACE INTO uptime (id, seen, lost) VALUES (1, ?, ?)"
                self._database.change(sql, self._database.now(), self._read()[1])
            self._needs_note = False
        except UnavailableError:  # Nobody can move, so this counts as an outage too.
            self._back_at = self._database.now()

    def _read(self) -> tuple[float, float]:
        """Returns the time of the last note, and the seconds that have been lost in all."""
        asleep, self._asleep = self._asleep, _time_asleep()
        if self._asleep - asleep > NOTE_EVERY_SECONDS:
            self._back_at = self._database.now()
        row = self._database.row("SELECT seen, lost FROM uptime WHERE id = 1")
        if (noted := convert_or_none(row, tuple[Timestamp, Timestamp])) is None:
            return 0, 0
        seen, lost = noted
        return seen, lost + max(0, self._back_at - seen)
