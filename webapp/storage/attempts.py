"""A player's one attempt at a day's fleet or a challenge. Its row outlasts its game."""

from datetime import date
from typing import NamedTuple

from webapp.storage.players import Player

SELECT_ATTEMPTS = "SELECT game, name, result, moves FROM attempts"
ATTEMPTS_LISTED = 200


class Attempt(NamedTuple):
    game: str | None  # None once it has been deleted or purged.
    name: str
    result: str | None  # These two are None until it ends.
    shots: int | None


class Attempts:
    """Each is at either a `day` or a `challenge`, which is the id of the challenger's game."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._database = player.database

    def find(self, *, day: date | None = None, challenge: str | None = None) -> Attempt | None:
        row = self._database.row(
            f"{SELECT_ATTEMPTS} WHERE player = ? AND day IS ? AND challenge IS ?",
            self._player.key,
            day and day.isoformat(),
            challenge,
        )
        return None if row is None else Attempt(*row)

    def add(
        self, game_id: str, name: str, *, day: date | None = None, challenge: str | None = None
    ) -> None:
        """Call within the transaction that found none and made the game."""
        self._database.change(
            "INSERT INTO attempts (player, day, challenge, game, begun, name) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            self._player.key,
            day and day.isoformat(),
            challenge,
            game_id,
            self._database.now(),
            name,
        )

    def dailies(self) -> dict[date, Attempt]:
        """Latest first."""
        rows = self._database.rows(
            "SELECT day, game, name, result, moves FROM attempts "
            "WHERE player = ? AND day IS NOT NULL ORDER BY day DESC",
            self._player.key,
        )
        return {date.fromisoformat(day): Attempt(*rest) for day, *rest in rows}

    def at_challenge(self, challenge: str) -> list[Attempt]:
        """Everyone's: the wins by their shots, and then the rest."""
        rows = self._database.rows(
            f"{SELECT_ATTEMPTS} WHERE challenge = ? "
            "ORDER BY result IS NOT 'won', result IS NULL, moves, begun LIMIT ?",
            challenge,
            ATTEMPTS_LISTED,
        )
        return [Attempt(*row) for row in rows]

    def forget_deleted(self, today: date) -> None:
        """Of attempts whose games are gone, keep only what stops a second one."""
        key = self._player.key
        self._database.change(
            "DELETE FROM attempts WHERE player = ? AND game IS NULL AND day < ?", key, str(today)
        )
        self._database.change(
            "UPDATE attempts SET name = '' WHERE player = ? AND game IS NULL", key
        )
