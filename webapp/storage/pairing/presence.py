"""Knows who is still there. A waiting page keeps asking for news, and says when it is closing."""

from webapp.storage.sqlite.database import Database

ASK_SECONDS = 2  # A waiting page's request is held for no longer than this.
PRESENT_SECONDS = 8  # This allows for a slow link, and for one request that is lost.


def is_present(seen: float, away: int, now: float) -> bool:
    return not away and now - seen <= PRESENT_SECONDS


def note_seen(database: Database, table: str, row_id: object, now: float) -> None:
    """`table` is `queue` or `members`. A page that asks often causes no more writes."""
    stale = "id = ? AND (away OR abs(? - seen) >= ?)"
    values = row_id, now, ASK_SECONDS / 2
    if database.row(f"SELECT 1 FROM {table} WHERE {stale}", *values):  # noqa: S608
        database.change(f"UPDATE {table} SET seen = ?, away = 0 WHERE id = ?", now, row_id)  # noqa: S608


def note_away(database: Database, table: str, row_id: object) -> None:
    database.change(f"UPDATE {table} SET away = 1 WHERE id = ? AND game IS NULL", row_id)  # noqa: S608
