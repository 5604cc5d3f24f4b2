"""One player's finished games: the list, the records, and what the admiral remembers."""

from contextlib import suppress
from math import inf
from typing import NamedTuple

from webapp.rules.match import Match
from webapp.rules.ruleset import Rules
from webapp.storage.errors import DamagedRecordError
from webapp.storage.players import Player
from webapp.storage.records import parse_match, parse_rules

GAMES_SEARCHED = 100
SELECT_ENTRIES = (
    "SELECT game, finished, mode, level, name, opponent, result, moves, volleys, set_aside, "
    "origin, accuracy FROM seats"
)


class Entry(NamedTuple):
    id: str
    finished: float
    mode: str
    level: str | None
    name: str | None
    opponent: str | None
    result: str
    moves: int
    volleys: int | None
    set_aside: str | None
    origin: str | None
    accuracy: float | None  # None until the game has been reviewed.


class Tally(NamedTuple):
    mode: str
    level: str | None
    wins: int
    losses: int
    mean_shots: float | None  # Of the wins: a loss does not say how many it would have taken.
    best_shots: int | None


class History:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._database = player.database

    def count(self) -> int:
        sql = "SELECT count(*) FROM seats WHERE player = ? AND finished IS NOT NULL"
        return int(self._database.row(sql, self._player.key)[0])

    def latest(self, count: int, skip: int = 0, *, counted_only: bool = False) -> list[Entry]:
        rows = self._database.rows(
            f"{SELECT_ENTRIES} WHERE player = ? AND finished IS NOT NULL "
            "AND (set_aside IS NULL OR NOT ?) ORDER BY finished DESC LIMIT ? OFFSET ?",
            self._player.key,
            counted_only,
            count,
            skip,
        )
        return [Entry(*row) for row in rows]

    def up_to(self, game_id: str, count: int) -> list[Entry]:
        """That game, and those of its mode that were finished just before it. Latest first."""
        row = self._database.row(
            "SELECT mode, finished FROM seats WHERE game = ? AND player = ?",
            game_id,
            self._player.key,
        )
        rows = self._database.rows(
            f"{SELECT_ENTRIES} WHERE player = ? AND mode = ? AND finished <= ? "
            "ORDER BY finished DESC, game != ? LIMIT ?",
            self._player.key,
            *(row or (None, None)),
            game_id,
            count,
        )
        return [Entry(*row) for row in rows]

    def best_before(self, entry: Entry) -> int | None:
        """The fewest shots of an earlier win that counts, in the same line of the records."""
        (best,) = self._database.row(
            "SELECT min(moves) FROM seats WHERE player = ? AND finished < ? AND mode = ? "
            "AND level IS ? AND result = 'won' AND set_aside IS NULL",
            self._player.key,
            entry.finished,
            entry.mode,
            entry.level,
        )
        return None if best is None else int(best)

    def tallies(self) -> list[Tally]:
        rows = self._database.rows(
            "SELECT mode, level, sum(result = 'won'), sum(result = 'lost'), "
            "avg(moves) FILTER (WHERE result = 'won'), min(moves) FILTER (WHERE result = 'won') "
            "FROM seats WHERE player = ? AND finished IS NOT NULL AND set_aside IS NULL "
            "GROUP BY mode, level",
            self._player.key,
        )
        return [Tally(*row) for row in rows]

    def remembered(
        self, mode: str, rules: Rules | None, count: int, until: float = inf
    ) -> list[Match]:
        """The last games of this mode since `forget`, oldest first. Damaged ones are left out."""
        rows = self._database.rows(
            "SELECT CAST(record AS BLOB) FROM seats JOIN games ON id = game "
            "WHERE player = ? AND mode = ? AND NOT forgotten AND finished <= ? "
            "ORDER BY finished DESC LIMIT ?",
            self._player.key,
            mode,
            until,
            GAMES_SEARCHED,
        )
        matches: list[Match] = []
        for (record,) in rows:
            with suppress(DamagedRecordError):
                if len(matches) < count and (not rules or parse_rules(record).plays_as(rules)):
                    matches.append(parse_match(record))
        return matches[::-1]

    @property
    def has_forgotten(self) -> bool:
        sql = "SELECT 1 FROM seats WHERE player = ? AND forgotten LIMIT 1"
        return self._database.row(sql, self._player.key) is not None

    def forget(self) -> None:
        """The games stay in the list, but `remembered` no longer gives them."""
        self._database.change(
            "UPDATE seats SET forgotten = 1 WHERE player = ? AND finished IS NOT NULL",
            self._player.key,
        )

    def delete(self) -> None:
        """A game itself goes with its last seat, so an opponent keeps their copy."""
        self._database.change(
            "DELETE FROM seats WHERE player = ? AND finished IS NOT NULL", self._player.key
        )
