"""One player's finished games: the list, the records, and what the admiral remembers."""

# ruff: noqa: S608 (the queries are put together from our own codes)

from collections.abc import Iterable
from contextlib import suppress
from math import inf
from typing import NamedTuple

from webapp.rules.match import Level, Match
from webapp.rules.origins import Challenge, Daily
from webapp.rules.ruleset import Rules
from webapp.storage.errors import DamagedRecordError
from webapp.storage.games.records import Modes, parse_match, parse_rules
from webapp.storage.games.summaries import NotCounted, Result
from webapp.storage.players.current import CurrentPlayer
from webapp.storage.values import LAST_MOMENT

GAMES_SEARCHED = 100
SELECT_ENTRIES = (
    "SELECT game, finished, mode, level, name, opponent, result, moves, volleys, set_aside, "
    "origin, CASE WHEN accuracy BETWEEN 0 AND 101 THEN accuracy END FROM seats"
)


def _among(codes: Iterable[str]) -> str:
    return "IN (" + ", ".join(f"'{code}'" for code in codes) + ")"


# A finished seat whose columns are not damaged. This is SQL, since the records are sums over them.
SOUND = (
    f"finished BETWEEN 0 AND {LAST_MOMENT} AND result {_among(Result)} "
    f"AND typeof(game) = 'text' AND typeof(moves) = 'integer' AND moves >= 0 "
    f"AND typeof(name) != 'blob' AND typeof(opponent) != 'blob' "
    f"AND typeof(volleys) IN ('integer', 'null') "
    f"AND (level IS NULL OR level {_among(Level)}) "
    f"AND (set_aside IS NULL OR set_aside {_among(NotCounted)}) "
    f"AND (origin IS NULL OR origin {_among((Daily.code, Challenge.code))})"
)


class FinishedGame(NamedTuple):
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


class Count(NamedTuple):
    listed: int
    damaged: int


class WinRecord(NamedTuple):
    mode: str
    level: str | None
    wins: int
    losses: int
    mean_shots: float | None  # Of the wins: a loss does not say how many it would have taken.
    best_shots: int | None


class History:
    def __init__(self, player: CurrentPlayer, modes: Modes) -> None:
        self._player = player
        self._database = player.database
        self._modes = modes

    @property
    def _sound(self) -> str:
        return f"{SOUND} AND mode {_among(self._modes)}"

    def count(self) -> Count:
        finished, sound = self._database.row(
            f"SELECT count(*), count(*) FILTER (WHERE {self._sound}) FROM seats "
            "WHERE player = ? AND finished IS NOT NULL",
            self._player.key,
        )
        return Count(sound, finished - sound)

    def latest(
        self, count: int, skip: int = 0, *, counted_only: bool = False
    ) -> list[FinishedGame]:
        rows = self._database.rows(
            f"{SELECT_ENTRIES} WHERE player = ? AND {self._sound} "
            "AND (set_aside IS NULL OR NOT ?) ORDER BY finished DESC LIMIT ? OFFSET ?",
            self._player.key,
            counted_only,
            count,
            skip,
        )
        return [FinishedGame(*row) for row in rows]

    def up_to(self, game_id: str, count: int) -> list[FinishedGame]:
        """That game, and those of its mode that were finished just before it. Latest first."""
        row = self._database.row(
            "SELECT mode, finished FROM seats WHERE game = ? AND player = ?",
            game_id,
            self._player.key,
        )
        rows = self._database.rows(
            f"{SELECT_ENTRIES} WHERE player = ? AND mode = ? AND finished <= ? AND {self._sound} "
            "ORDER BY finished DESC, game != ? LIMIT ?",
            self._player.key,
            *(row or (None, None)),
            game_id,
            count,
        )
        return [FinishedGame(*row) for row in rows]

    def best_before(self, entry: FinishedGame) -> int | None:
        """The fewest shots of an earlier win that counts, in the same line of the records."""
        (best,) = self._database.row(
            "SELECT min(moves) FROM seats WHERE player = ? AND finished < ? AND mode = ? "
            f"AND level IS ? AND result = 'won' AND set_aside IS NULL AND {self._sound}",
            self._player.key,
            entry.finished,
            entry.mode,
            entry.level,
        )
        return None if best is None else int(best)

    def win_records(self) -> list[WinRecord]:
        rows = self._database.rows(
            "SELECT mode, level, sum(result = 'won'), sum(result = 'lost'), "
            "avg(moves) FILTER (WHERE result = 'won'), min(moves) FILTER (WHERE result = 'won') "
            f"FROM seats WHERE player = ? AND set_aside IS NULL AND {self._sound} "
            "GROUP BY mode, level",
            self._player.key,
        )
        return [WinRecord(*row) for row in rows]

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
                    matches.append(parse_match(record, {mode: self._modes[mode]}))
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
