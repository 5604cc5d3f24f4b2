"""A player's one attempt at a day's fleet or a challenge. Its row outlasts its game."""

from datetime import date
from typing import Any, NamedTuple

from webapp.storage.games.summaries import Result
from webapp.storage.players.current import CurrentPlayer
from webapp.storage.values import calendar_day, if_sound, sound_ones, text, whole

SELECT_ATTEMPTS = "SELECT game, name, result, moves FROM attempts"
ATTEMPTS_LISTED = 200


class Attempt(NamedTuple):
    game: str | None  # None once it has been deleted or purged.
    name: str
    result: str | None  # These two are None until it ends.
    shots: int | None


def _attempt(game: Any, name: Any, result: Any, moves: Any) -> Attempt:
    """One that is damaged has no result, but it has still been made."""
    shots = if_sound(whole, moves)
    if result not in (Result.WON, Result.LOST) or shots is None:
        result = shots = None
    return Attempt(if_sound(text, game), if_sound(text, name) or "", result, shots)


class Attempts:
    """Each is at either a `day` or a `challenge`, which is the id of the challenger's game."""

    def __init__(self, player: CurrentPlayer) -> None:
        self._player = player
        self._database = player.database

    def find(self, *, day: date | None = None, challenge: str | None = None) -> Attempt | None:
        row = self._database.row(
            f"{SELECT_ATTEMPTS} WHERE player = ? AND day IS ? AND challenge IS ?",
            self._player.key,
            day and day.isoformat(),
            challenge,
        )
        return None if row is None else _attempt(*row)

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
        return dict(sound_ones(lambda row: (calendar_day(row[0]), _attempt(*row[1:])), rows))

    def at_challenge(self, challenge: str) -> list[Attempt]:
        """Everyone's: the wins by their shots, and then the rest."""
        rows = self._database.rows(
            f"{SELECT_ATTEMPTS} WHERE challenge = ? "
            "ORDER BY result IS NOT 'won', result IS NULL, moves, begun LIMIT ?",
            challenge,
            ATTEMPTS_LISTED,
        )
        return [_attempt(*row) for row in rows]

    def forget_deleted(self, today: date) -> None:
        """Of attempts whose games are gone, keep only what stops a second one."""
        key = self._player.key
        self._database.change(
            "DELETE FROM attempts WHERE player = ? AND game IS NULL AND day < ?", key, str(today)
        )
        self._database.change(
            "UPDATE attempts SET name = '' WHERE player = ? AND game IS NULL", key
        )
