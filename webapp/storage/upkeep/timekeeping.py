"""Protects the purge from a wrong system clock, because a purge cannot be undone.

A clock that jumps forward looks the same as a server that was switched off. So a jump is trusted
only after a week of later readings agrees with it.
"""

from typing import NamedTuple

from webapp.storage.sqlite.database import Database
from webapp.storage.values import Natural, Timestamp, convert_or_none

HOUR = 60 * 60
DAY = 24 * HOUR
LEAP = DAY + HOUR  # A longer step in either direction is a jump. Daily visits cause none.
DOUBT = 7 * DAY
DAYS_READ = 4  # Trust a clock jump only after visits on this many days.
LONGEST_QUIET = 60 * DAY  # A reading after a longer gap counts as a new jump.
STAMPS = (("games", "updated"), ("players", "seen"), ("devices", "used"))


class Readings(NamedTuple):
    trusted: Timestamp
    latest: Timestamp
    doubted: Timestamp | None = None  # The first reading after a jump.
    days: Natural = 1  # The number of days with a reading since the jump.

    def after(self, now: float) -> "Readings":
        if abs(now - self.trusted) <= LEAP:
            return Readings(now, now)
        if self.doubted is None or not -HOUR <= now - self.latest <= LONGEST_QUIET:
            return Readings(self.trusted, now, doubted=now)
        days = self.days + (now // DAY > self.latest // DAY)
        if now - self.doubted < DOUBT or days < DAYS_READ:
            return self._replace(latest=now, days=days)
        if days > now // DAY - self.doubted // DAY:  # No day was missed, so no jump is hidden.
            return Readings(now, now)
        return Readings(self.doubted, now, doubted=now)


def surely_past(database: Database, now: float) -> float:
    """Stores this clock reading, and returns an earlier, trusted time. Needs a transaction."""
    row = database.row("SELECT trusted, latest, doubted, days FROM clock")
    before = convert_or_none(row, Readings) or Readings(now, now)
    if before.doubted is not None and before.doubted < before.trusted <= now + LEAP:
        _restamp(database, before.doubted - HOUR, before.latest + HOUR, now)
    database.change("DELETE FROM clock")
    database.change("INSERT INTO clock VALUES (?, ?, ?, ?)", *before.after(now))
    return min(before.trusted, now)


def _restamp(database: Database, first: float, last: float, now: float) -> None:
    """Corrects the times that were stored while the clock was behind, since they look too old."""
    for table, column in STAMPS:
        sql = f"UPDATE {table} SET {column} = ? WHERE {column} BETWEEN ? AND ?"  # noqa: S608
        database.change(sql, now, first, last)
