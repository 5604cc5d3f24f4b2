"""Deletes old games, players, devices and links. docs/operating.md states the schedule."""

from contextlib import suppress
from math import inf

from webapp.storage.errors import UnavailableError
from webapp.storage.games.deleting import delete_game, delete_player
from webapp.storage.games.summaries import Stage
from webapp.storage.sqlite.database import Database
from webapp.storage.upkeep.timekeeping import DAY, HOUR, surely_past

GAME_DAYS = {Stage.NEW: 14, Stage.PLAYING: 90}
IDLE_SESSION_DAYS = 30
# A cookie lasts a year, so by then nobody can open the session.
EXPIRED_SESSION_DAYS = 400
DEAD_LINK_DAYS = 7
BATCH = 500


def purge(database: Database, now: float) -> bool:
    """Deletes one batch, small enough not to delay a game. Returns True if more may be due."""
    with database.transaction():
        removed = []
        for stage, days in GAME_DAYS.items():
            # SQLite uses the index `unfinished_games` only if the query repeats its condition.
            sql = "SELECT id FROM games WHERE stage != 'over' AND stage = ? AND updated < ? LIMIT ?"
            old_games = database.column(sql, stage, now - days * DAY, BATCH)
            removed.append(sum(delete_game(database, game_id) for game_id in old_games))
        old_players = database.column(
            "SELECT id FROM players WHERE seen < ? AND (seen < ? "
            "OR NOT EXISTS (SELECT 1 FROM seats WHERE player = players.id) "
            "AND NOT EXISTS (SELECT 1 FROM links WHERE player = players.id AND ends IS NULL) "
            "AND NOT EXISTS (SELECT 1 FROM attempts WHERE player = players.id AND day IS NULL) "
            "AND (SELECT count(*) FROM devices WHERE player = players.id) < 2) LIMIT ?",
            now - IDLE_SESSION_DAYS * DAY,
            now - EXPIRED_SESSION_DAYS * DAY,
            BATCH,
        )
        players = sum(delete_player(database, player) for player in old_players)
        devices = database.change(
            "DELETE FROM devices WHERE id IN (SELECT id FROM devices WHERE used < ? LIMIT ?)",
            now - EXPIRED_SESSION_DAYS * DAY,
            BATCH,
        )
        links = database.change(
            "DELETE FROM links WHERE secret IN (SELECT secret FROM links WHERE ends < ? LIMIT ?)",
            now - DEAD_LINK_DAYS * DAY,
            BATCH,
        )
    return BATCH in (*removed, players, devices, links)


class Purger:
    """Purges once an hour, at the end of a player's request, so that no timer is needed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._finished = -inf

    def run_if_due(self) -> None:
        now = self._database.now()
        if abs(now - self._finished) < HOUR:
            return
        # A failed purge must not fail the request. A later request will try again.
        with suppress(UnavailableError), self._database.transaction():
            if not purge(self._database, surely_past(self._database, now)):
                self._finished = now
