"""The public queue for a random opponent. Linked devices are one player, and so have one place."""

from typing import NamedTuple

from webapp.storage.pairing import presence
from webapp.storage.players.current import PlayerStore
from webapp.storage.sqlite.versions import RowVersion
from webapp.storage.values import Natural, Timestamp, convert_or_none

PLACE_KEPT_SECONDS = 120  # A player who comes back within this time need not join again.
SELECT_PLACES = "SELECT id, version, joined, seen, away, game FROM queue"


class Place(NamedTuple):
    player: str
    version: Natural
    joined: Timestamp
    seen: Timestamp
    away: presence.Away
    game: str | None

    @property
    def row(self) -> RowVersion:
        return RowVersion("queue", self.player, self.version)


class Queue(PlayerStore):
    def own_place(self, now: float) -> Place | None:
        sql = f"{SELECT_PLACES} WHERE id = ? AND (game IS NOT NULL OR seen > ?)"
        row = self._database.row(sql, self._player.key, now - PLACE_KEPT_SECONDS)
        return convert_or_none(row, Place)

    def waiting(self, now: float) -> list[Place]:
        """Returns the players who have no game and are still there, in the order of joining."""
        rows = self._database.rows(f"{SELECT_PLACES} WHERE game IS NULL ORDER BY joined")
        places = filter(None, (convert_or_none(row, Place) for row in rows))
        return [place for place in places if presence.is_present(place.seen, place.away, now)]

    def join(self, now: float) -> None:
        """A player who already has a place or a game keeps it."""
        with self._database.transaction():
            self._player.renew()
            sql = "DELETE FROM queue WHERE game IS NULL AND seen <= ?"
            self._database.change(sql, now - PLACE_KEPT_SECONDS)
            if self.own_place(now) is None:
                sql = "REPLACE INTO queue (id, version, joined, seen) VALUES (?, 1, ?, ?)"
                self._database.change(sql, self._player.key, now, now)

    def leave(self) -> None:
        self._database.change("DELETE FROM queue WHERE id = ? AND game IS NULL", self._player.key)

    def note_seen(self, now: float) -> None:
        if self.own_place(now):
            presence.note_seen(self._database, "queue", self._player.key, now)

    def note_away(self) -> None:
        presence.note_away(self._database, "queue", self._player.key)

    def give_game(self, place: Place, game_id: str) -> None:
        sql = "UPDATE queue SET game = ?, version = version + 1 WHERE id = ?"
        self._database.change(sql, game_id, place.player)
