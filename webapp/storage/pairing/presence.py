"""Knows who is still there. A waiting page keeps asking for news, and says when it is closing."""

from enum import IntEnum
from math import inf

from webapp.storage.sqlite.database import Database

ASK_SECONDS = 2  # A waiting page's request is held for no longer than this.
PRESENT_SECONDS = 8  # This allows for a slow link, and for one request that is lost.
RESULT_SECONDS = 5  # A result shows for this long. Its page then leads back to the room.


class Away(IntEnum):
    NO = 0
    LEFT = 1  # The page has said that it is closing.
    AT_RESULT = 2  # The player is reading a result, and may still choose to leave.


def is_present(seen: float, away: Away, now: float) -> bool:
    first = RESULT_SECONDS if away is Away.AT_RESULT else -inf
    return away is not Away.LEFT and first <= now - seen <= PRESENT_SECONDS


def note_seen(database: Database, table: str, row_id: object, now: float) -> None:
    """`table` is `queue` or `members`. A page that asks often causes no more writes."""
    stale = "id = ? AND (away OR abs(? - seen) >= ?)"
    values = row_id, now, ASK_SECONDS / 2
    if database.row(f"SELECT 1 FROM {table} WHERE {stale}", *values):  # noqa: S608
        database.change(f"UPDATE {table} SET seen = ?, away = 0 WHERE id = ?", now, row_id)  # noqa: S608


def note_away(database: Database, table: str, row_id: object) -> None:
    database.change(f"UPDATE {table} SET away = 1 WHERE id = ? AND game IS NULL", row_id)  # noqa: S608
