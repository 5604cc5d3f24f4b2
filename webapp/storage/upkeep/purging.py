"""Removes what nobody will come back for. docs/operating.md states the schedule."""

from contextlib import suppress
from math import inf

from webapp.storage.errors import UnavailableError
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
    """Remove one batch, small enough not to hold up a game. Returns whether more may be due."""
    with database.transaction():
        removed = [
            database.change(
                "DELETE FROM games WHERE id IN (SELECT id FROM games "
                "WHERE stage != 'over' AND stage = ? AND updated < ? LIMIT ?)",
                stage,
                now - days * DAY,
                BATCH,
            )
            for stage, days in GAME_DAYS.items()
        ]
        players = database.change(
            "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE seen < ? AND (seen < ? "
            "OR NOT EXISTS (SELECT 1 FROM seats WHERE player = players.id) "
            "AND NOT EXISTS (SELECT 1 FROM links WHERE player = players.id AND ends IS NULL) "
            "AND NOT EXISTS (SELECT 1 FROM attempts WHERE player = players.id AND day IS NULL) "
            "AND (SELECT count(*) FROM devices WHERE player = players.id) < 2) LIMIT ?)",
            now - IDLE_SESSION_DAYS * DAY,
            now - EXPIRED_SESSION_DAYS * DAY,
            BATCH,
        )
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
    """Purges hourly, carried by the players' own requests, so that no timer is needed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._finished = -inf

    def run_if_due(self) -> None:
        now = self._database.now()
        if abs(now - self._finished) < HOUR:
            return
        # The request has done its work; a later one will try again.
        with suppress(UnavailableError), self._database.transaction():
            if not purge(self._database, surely_past(self._database, now)):
                self._finished = now
