"""One player's finished games: the list, the records, share links and cached reviews."""

from typing import NamedTuple

from webapp.storage.games import Saved, new_secret
from webapp.storage.players import Player


class Entry(NamedTuple):
    id: str
    finished: float
    opponent: str  # The computer's level, or else the mode.
    result: str
    moves: int
    set_aside: str | None
    accuracy: float | None  # None until the game has been reviewed.


class Tally(NamedTuple):
    opponent: str
    wins: int
    losses: int
    mean_shots: float | None  # Of the wins: a loss does not say how many it would have taken.
    best_shots: int | None


class History:
    def __init__(self, player: Player) -> None:
        self._player = player.key
        self._database = player.database

    def count(self) -> int:
        sql = "SELECT count(*) FROM seats WHERE player = ? AND finished IS NOT NULL"
        return int(self._database.row(sql, self._player)[0])

    def latest(self, count: int, skip: int = 0, *, counted_only: bool = False) -> list[Entry]:
        rows = self._database.rows(
            "SELECT game, finished, opponent, result, moves, set_aside, accuracy FROM seats "
            "WHERE player = ? AND finished IS NOT NULL AND (set_aside IS NULL OR NOT ?) "
            "ORDER BY finished DESC LIMIT ? OFFSET ?",
            self._player,
            counted_only,
            count,
            skip,
        )
        return [Entry(*row) for row in rows]

    def tallies(self) -> list[Tally]:
        rows = self._database.rows(
            "SELECT opponent, sum(result = 'won'), sum(result = 'lost'), "
            "avg(moves) FILTER (WHERE result = 'won'), min(moves) FILTER (WHERE result = 'won') "
            "FROM seats WHERE player = ? AND finished IS NOT NULL AND set_aside IS NULL "
            "GROUP BY opponent",
            self._player,
        )
        return [Tally(*row) for row in rows]

    def delete(self) -> None:
        """A game itself goes with its last seat, so an opponent keeps their copy."""
        self._database.change(
            "DELETE FROM seats WHERE player = ? AND finished IS NOT NULL", self._player
        )

    def set_shared(self, saved: Saved, shared: bool) -> None:
        """Sharing twice keeps the first link; an ended link never comes back."""
        self._database.change(
            "UPDATE seats SET share = CASE WHEN ? THEN coalesce(share, ?) END "
            "WHERE game = ? AND player = ? AND finished IS NOT NULL",
            shared,
            new_secret(),
            saved.id,
            self._player,
        )

    def cached_review(self, saved: Saved, side: int, method: int) -> bytes | None:
        row = self._database.row(
            "SELECT CAST(figures AS BLOB) FROM reviews WHERE game = ? AND side = ? AND method = ?",
            saved.id,
            side,
            method,
        )
        return None if row is None else bytes(row[0])

    def cache_review(
        self, saved: Saved, side: int, method: int, figures: bytes, accuracy: float | None
    ) -> None:
        with self._database.transaction():
            self._database.change(
                "REPLACE INTO reviews SELECT id, ?, ?, ? FROM games WHERE id = ?",
                side,
                method,
                figures,
                saved.id,
            )
            self._database.change(
                "UPDATE seats SET accuracy = ? WHERE game = ? AND side = ?",
                accuracy,
                saved.id,
                side,
            )
