"""How much time has surely passed. A clock can be wrong, and a purge cannot be undone.

A clock that leaps looks just like a server that was off. So a leap is doubted, until a week of
later readings has borne it out.
"""

from typing import Any, NamedTuple

from webapp.storage.sqlite.database import Database
from webapp.storage.values import if_sound, moment, optional, whole

HOUR = 60 * 60
DAY = 24 * HOUR
LEAP = DAY + HOUR  # Any longer step, either way. A visit each day makes none.
DOUBT = 7 * DAY
DAYS_READ = 4  # In that week or since, so that two stray readings cannot bear each other out.
LONGEST_QUIET = 60 * DAY  # Nor does a reading after a longer gap bear out the one before.
STAMPS = (("games", "updated"), ("players", "seen"), ("devices", "used"))


class Readings(NamedTuple):
    trusted: float
    latest: float
    doubted: float | None = None  # The first reading after a leap.
    days: int = 1  # On how many the clock has been read since.

    def after(self, now: float) -> "Readings":
        if abs(now - self.trusted) <= LEAP:
            return Readings(now, now)
        if self.doubted is None or not -HOUR <= now - self.latest <= LONGEST_QUIET:
            return Readings(self.trusted, now, doubted=now)
        days = self.days + (now // DAY > self.latest // DAY)
        if now - self.doubted < DOUBT or days < DAYS_READ:
            return self._replace(latest=now, days=days)
        if days > now // DAY - self.doubted // DAY:  # With no day missed, no leap is hidden.
            return Readings(now, now)
        return Readings(self.doubted, now, doubted=now)


def surely_past(database: Database, now: float) -> float:
    """Notes this reading, and returns an earlier one that is trusted. Call in a transaction."""
    row = database.row("SELECT trusted, latest, doubted, days FROM clock")
    before = (row and if_sound(_readings, row)) or Readings(now, now)
    if before.doubted is not None and before.doubted < before.trusted <= now + LEAP:
        _restamp(database, before.doubted - HOUR, before.latest + HOUR, now)
    database.change("DELETE FROM clock")
    database.change("INSERT INTO clock VALUES (?, ?, ?, ?)", *before.after(now))
    return min(before.trusted, now)


def _readings(row: Any) -> Readings:
    trusted, latest, doubted, days = row
    return Readings(moment(trusted), moment(latest), optional(moment, doubted), whole(days))


def _restamp(database: Database, first: float, last: float, now: float) -> None:
    """The clock was behind. What was stored meanwhile is not as old as it looks."""
    for table, column in STAMPS:
        sql = f"UPDATE {table} SET {column} = ? WHERE {column} BETWEEN ? AND ?"  # noqa: S608
        database.change(sql, now, first, last)
