"""Attempts at a daily fleet or a challenge. A player gets one attempt at each."""

from datetime import date
from typing import NamedTuple

from webapp.rules.origins import Score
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

    @property
    def sunk(self) -> bool:
        return self.result == Result.WON

    @property
    def under_way(self) -> bool:
        return self.game is not None and self.result is None

    @property
    def score(self) -> Score | None:
        return None if self.shots is None else Score(self.shots, self.sunk)


def parse_attempt(game: object, name: object, result: str | None, moves: object) -> Attempt:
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
        return None if row is None else parse_attempt(*row)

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

    def note_link(self, game_id: str, secret: str) -> None:
        """Remembers the link that led to an attempt. The link itself may be ended or deleted."""
        self._database.change("UPDATE seats SET link = ? WHERE game = ?", secret, game_id)

    def game_from_link(self, secret: str) -> str | None:
        sql = "SELECT game FROM seats WHERE player = ? AND link = ?"
        return convert_or_none(self._database.value(sql, self._player.key, secret), str)

    def dailies(self, player: str | None = None) -> dict[date, Attempt]:
        """Returns the attempts at daily fleets, of this player by default."""
        sql = "SELECT day, game, name, result, moves FROM attempts WHERE player = ?"
        attempts = {}
        for stored_day, *row in self._database.rows(sql, player or self._player.key):
            day = convert_or_none(stored_day, date)
            if day and day < date.max:  # The end of the last date cannot be calculated.
                attempts[day] = parse_attempt(*row)
        return attempts

    def at_challenge(self, challenge: str) -> list[Attempt]:
        """Returns all players' attempts. The wins come first, ordered by their shots."""
        order = "result IS NOT 'won', result IS NULL, moves, begun"
        sql = f"{SELECT_ATTEMPTS} WHERE challenge = ? ORDER BY {order} LIMIT ?"
        rows = self._database.rows(sql, challenge, ATTEMPTS_LISTED)
        return [parse_attempt(*row) for row in rows]

    def unseen_results(self) -> list[tuple[str, Attempt]]:
        """Returns the new results at this player's challenges, latest first."""
        rows = self._database.rows(
            "SELECT challenge, attempts.game, attempts.name, attempts.result, attempts.moves "
            "FROM seats JOIN attempts ON challenge = seats.game WHERE seats.player = ? "
            "AND attempts.result IS NOT NULL AND NOT seen ORDER BY attempts.finished DESC LIMIT ?",
            self._player.key,
            ATTEMPTS_LISTED,
        )
        return [(challenge, parse_attempt(*row)) for challenge, *row in rows]

    def mark_seen(self, challenge: str) -> None:
        unseen = "challenge = ? AND result IS NOT NULL AND NOT seen"
        if self._database.row(f"{SELECT_ATTEMPTS} WHERE {unseen}", challenge):
            self._database.change(f"UPDATE attempts SET seen = 1 WHERE {unseen}", challenge)  # noqa: S608

    def forget_deleted(self, first_secret_day: date) -> None:
        """For attempts whose games are deleted, keeps only what prevents a second attempt."""
        key = self._player.key
        sql = "DELETE FROM attempts WHERE player = ? AND game IS NULL AND day < ?"
        self._database.change(sql, key, str(first_secret_day))
        sql = "UPDATE attempts SET name = '' WHERE player = ? AND game IS NULL"
        self._database.change(sql, key)
