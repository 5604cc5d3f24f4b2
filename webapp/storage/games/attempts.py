"""Attempts at a daily fleet or a challenge. A player gets one attempt at each."""

from datetime import date
from typing import NamedTuple

from webapp.storage.games.summaries import Result
from webapp.storage.players.current import PlayerStore
from webapp.storage.values import Natural, convert_or_none

SELECT_ATTEMPTS = "SELECT game, name, result, moves FROM attempts"
ATTEMPTS_LISTED = 200


class Attempt(NamedTuple):
    game: str | None  # None if the game has been deleted or purged.
    name: str
    result: str | None  # This and `shots` are None until the game ends.
    shots: int | None


def _parse_attempt(game: object, name: object, result: str | None, moves: object) -> Attempt:
    """A damaged attempt loses its result, but still counts as the player's one attempt."""
    shots = convert_or_none(moves, Natural)
    if result not in (Result.WON, Result.LOST) or shots is None:
        result = shots = None
    return Attempt(convert_or_none(game, str), convert_or_none(name, str) or "", result, shots)


class Attempts(PlayerStore):
    """An attempt is at either a `day` or a `challenge`, which is the challenger's game id."""

    def find(self, *, day: date | None = None, challenge: str | None = None) -> Attempt | None:
        sql = f"{SELECT_ATTEMPTS} WHERE player = ? AND day IS ? AND challenge IS ?"
        row = self._database.row(sql, self._player.key, day and day.isoformat(), challenge)
        return None if row is None else _parse_attempt(*row)

    def add(
        self, game_id: str, name: str, *, day: date | None = None, challenge: str | None = None
    ) -> None:
        """Call this inside the transaction that found no attempt and created the game."""
        self._database.insert(
            "attempts",
            player=self._player.key,
            day=day and day.isoformat(),
            challenge=challenge,
            game=game_id,
            begun=self._database.now(),
            name=name,
        )

    def dailies(self) -> dict[date, Attempt]:
        """Returns the player's attempts at daily fleets, latest first."""
        sql = "SELECT day, game, name, result, moves FROM attempts WHERE player = ?"
        attempts = {}
        for stored_day, *row in self._database.rows(f"{sql} ORDER BY day DESC", self._player.key):
            day = convert_or_none(stored_day, date)
            if day and day < date.max:  # The end of the last date cannot be calculated.
                attempts[day] = _parse_attempt(*row)
        return attempts

    def at_challenge(self, challenge: str) -> list[Attempt]:
        """Returns all players' attempts. The wins come first, ordered by their shots."""
        order = "result IS NOT 'won', result IS NULL, moves, begun"
        sql = f"{SELECT_ATTEMPTS} WHERE challenge = ? ORDER BY {order} LIMIT ?"
        rows = self._database.rows(sql, challenge, ATTEMPTS_LISTED)
        return [_parse_attempt(*row) for row in rows]

    def forget_deleted(self, today: date) -> None:
        """For attempts whose games are deleted, keeps only what prevents a second attempt."""
        key = self._player.key
        sql = "DELETE FROM attempts WHERE player = ? AND game IS NULL AND day < ?"
        self._database.change(sql, key, str(today))
        sql = "UPDATE attempts SET name = '' WHERE player = ? AND game IS NULL"
        self._database.change(sql, key)
