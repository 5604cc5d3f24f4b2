"""Deletes old rows that have no value. A clock can be wrong, so nothing that was played goes."""

# ruff: noqa: S608 (the queries contain only our own names)

from collections.abc import Callable
from contextlib import suppress
from math import inf

from webapp.storage.errors import UnavailableError
from webapp.storage.games.deleting import delete_game, delete_player
from webapp.storage.players.merging import PLAYER_COLUMNS
from webapp.storage.sqlite.database import Database
from webapp.storage.values import DAY

GAME_WITHOUT_SHOT_DAYS = 14
EMPTY_PLAYER_DAYS = 30
DEAD_LINK_DAYS = 7
# A row in any other table is a reason to keep its player, so a new table is safe by default.
WITHOUT_VALUE = ("devices", "session_values", "receipts", "queue")
UNUSED_ROOM = "ends IS NULL AND updated < ?"
PURGE_EVERY_SECONDS = 60 * 60
MAX_ROWS = 200  # For each kind of row, in one request.


def purge(database: Database, now: float) -> bool:
    """Deletes some of what is due. Returns True if more may be due."""
    # SQLite uses the index `unfinished_games` only if the query repeats its condition.
    no_shot = "stage != 'over' AND stage = 'new' AND updated < ?"
    games = _purge(database, "games", no_shot, now - GAME_WITHOUT_SHOT_DAYS * DAY, delete_game)
    sql = "DELETE FROM links WHERE secret IN (SELECT secret FROM links WHERE ends < ? LIMIT ?)"
    links = database.change(sql, now - DEAD_LINK_DAYS * DAY, MAX_ROWS)
    rooms = _purge(database, "rooms", UNUSED_ROOM, now - GAME_WITHOUT_SHOT_DAYS * DAY, _delete_room)
    empty = f"seen < ? AND {_has_nothing(database)}"
    players = _purge(database, "players", empty, now - EMPTY_PLAYER_DAYS * DAY, delete_player)
    return MAX_ROWS in (games, links, rooms, players)


def _delete_room(database: Database, room_id: str) -> None:
    database.change("DELETE FROM rooms WHERE id = ?", room_id)


def _has_nothing(database: Database) -> str:
    """Returns the SQL condition for a player who has one device and nothing of value."""
    conditions = [
        f"NOT EXISTS (SELECT 1 FROM {table} WHERE {column} = players.id)"
        for table, column in database.rows(PLAYER_COLUMNS)
        if table not in WITHOUT_VALUE
    ]
    one_device = "(SELECT count(*) FROM devices WHERE player = players.id) < 2"
    return " AND ".join([*conditions, one_device])


def _purge(
    database: Database,
    table: str,
    condition: str,
    before: float,
    delete: Callable[[Database, str], None],
) -> int:
    """Searches without the write lock, so it checks each row again before it deletes the row."""
    select = f"SELECT id FROM {table} WHERE {condition}"

    def delete_if_still_due(row_id: str) -> None:
        if database.row(f"{select} AND id = ?", before, row_id):
            delete(database, row_id)

    due = database.column(f"{select} LIMIT ?", before, MAX_ROWS)
    database.in_batches(delete_if_still_due, due)
    return len(due)


class Purger:
    """Purges once an hour, at the end of a player's request, so that no timer is needed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._finished = -inf

    def run_if_due(self) -> None:
        now = self._database.now()
        if abs(now - self._finished) < PURGE_EVERY_SECONDS:
            return
        # A failed purge must not fail the request. A later request will try again.
        with suppress(UnavailableError):
            if not purge(self._database, now):
                self._finished = now
