"""How much time has surely passed. A clock can be wrong, and a purge cannot be undone.

A clock that leaps looks just like a server that was off. So a leap is doubted, and is trusted only
once the clock has gone on from it for a week.
"""

from webapp.storage.database import Database
from webapp.storage.values import if_sound, moment

HOUR = 60 * 60
DAY = 24 * HOUR
LEAP = DAY + HOUR  # Any longer step, either way. A visit each day makes none.
DOUBT = 7 * DAY
LONGEST_QUIET = 60 * DAY  # A reading after a longer gap does not bear out the one before.
STAMPS = (("games", "updated"), ("players", "seen"), ("devices", "used"))


def surely_past(database: Database, now: float) -> float:
    """Notes this reading, and returns an earlier one that is trusted. Call in a transaction."""
    stored = database.row("SELECT trusted, doubted, latest FROM clock") or (None,) * 3
    trusted, doubted, latest = (if_sound(moment, each) for each in stored)
    if trusted is None or latest is None:  # With nothing to go by, the first reading is a leap.
        trusted, doubted, latest = 0, None, 0
    if doubted is not None and doubted < trusted <= now + LEAP:
        _restamp(database, doubted - HOUR, min(latest + HOUR, trusted), now)
        doubted = None
    past = trusted
    if abs(now - trusted) <= LEAP:
        trusted, doubted = now, None
    elif doubted is None or not doubted <= now <= latest + LONGEST_QUIET:
        doubted = now
    elif now - doubted >= DOUBT:
        past = doubted
        trusted, doubted = (now, None) if now - latest <= LEAP else (doubted, now)
    database.change("DELETE FROM clock")
    database.change("INSERT INTO clock VALUES (?, ?, ?)", trusted, doubted, now)
    return min(past, now)


def _restamp(database: Database, first: float, last: float, now: float) -> None:
    """The clock is right again. What was stored while it was behind is not as old as it looks."""
    for table, column in STAMPS:
        sql = f"UPDATE {table} SET {column} = ? WHERE {column} BETWEEN ? AND ?"  # noqa: S608
        database.change(sql, now, first, last)
