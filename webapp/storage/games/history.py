"""One player's finished games: the list, the records, and what the admiral remembers."""

# ruff: noqa: S608 (the queries contain only our own codes)

from collections.abc import Callable, Iterable
from contextlib import suppress
from math import inf
from typing import Any, NamedTuple

from webapp.rules.match import Level, Match
from webapp.rules.origins import Challenge, Daily, Origin, Practice, Score
from webapp.rules.ruleset import Rules
from webapp.storage.errors import DamagedRecordError
from webapp.storage.games.deleting import delete_seat
from webapp.storage.games.records import Modes, parse_match, parse_origin, parse_rules
from webapp.storage.games.summaries import NotCounted, Result
from webapp.storage.players.current import CurrentPlayer, PlayerStore
from webapp.storage.values import LATEST_TIME

GAMES_SEARCHED = 100
SELECT_FINISHED = (
    "SELECT game, finished, mode, level, name, opponent, result, moves, volleys, set_aside, "
    "CASE WHEN accuracy BETWEEN 0 AND 101 THEN accuracy END, "
    "(SELECT CAST(record AS BLOB) FROM games WHERE id = game AND origin IS NOT NULL) FROM seats"
)


def _among(codes: Iterable[str]) -> str:
    return "IN (" + ", ".join(f"'{code}'" for code in codes) + ")"


# Selects the finished seats that are not damaged. This check is in SQL because SQL adds them up.
UNDAMAGED = (
    f"finished BETWEEN 0 AND {LATEST_TIME} AND result {_among(Result)} "
    f"AND typeof(game) = 'text' AND typeof(moves) = 'integer' AND moves >= 0 "
    f"AND typeof(name) != 'blob' AND typeof(opponent) != 'blob' "
    f"AND typeof(volleys) IN ('integer', 'null') "
    f"AND (level IS NULL OR level {_among(Level)}) "
    f"AND (set_aside IS NULL OR set_aside {_among(NotCounted)}) "
    f"AND (origin IS NULL OR origin {_among((Daily.code, Practice.code, Challenge.code))})"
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
    accuracy: float | None  # None until the game has been reviewed.
    origin: Origin | None

    @property
    def score(self) -> Score:
        """Only a person can resign, so a player who beat the computer or a fleet has sunk it."""
        return Score(self.moves, self.result == Result.WON)


def _parse_finished(row: tuple[Any, ...]) -> FinishedGame:
    *columns, record = row
    origin = None
    with suppress(DamagedRecordError):
        origin = parse_origin(record) if record else None
    return FinishedGame._make([*columns, origin])


class GameCount(NamedTuple):
    listed: int
    damaged: int


class WinRecord(NamedTuple):
    mode: str
    level: str | None
    wins: int
    losses: int
    mean_shots: float | None  # Only wins count, because a lost game stops early.
    best_shots: int | None


class History(PlayerStore):
    def __init__(self, player: CurrentPlayer, modes: Modes) -> None:
        super().__init__(player)
        self._modes = modes

    @property
    def _undamaged(self) -> str:
        return f"{UNDAMAGED} AND mode {_among(self._modes)}"

    def count(self) -> GameCount:
        finished, listed = self._database.row(
            f"SELECT count(*), count(*) FILTER (WHERE {self._undamaged}) FROM seats "
            "WHERE player = ? AND finished IS NOT NULL",
            self._player.key,
        )
        return GameCount(listed, finished - listed)

    def latest(
        self, count: int, skip: int = 0, *, counted_only: bool = False
    ) -> list[FinishedGame]:
        condition = "set_aside IS NULL" if counted_only else "TRUE"
        return self._select(f"{condition} ORDER BY finished DESC LIMIT ? OFFSET ?", count, skip)

    def find(self, game_id: str) -> FinishedGame | None:
        return next(iter(self._select("game = ?", game_id)), None)

    def levels_beaten(self) -> set[str]:
        sql = "SELECT DISTINCT level FROM seats WHERE player = ? AND result = 'won'"
        return set(self._database.column(f"{sql} AND level {_among(Level)}", self._player.key))

    def best_before(self, entry: FinishedGame) -> int | None:
        """Returns the fewest shots of an earlier win that counts, with the same mode and level."""
        clauses = (
            "finished < ? AND mode = ? AND level IS ? AND result = 'won' AND set_aside IS NULL "
            "ORDER BY moves LIMIT 1"
        )
        best = self._select(clauses, entry.finished, entry.mode, entry.level)
        return best[0].moves if best else None

    def _select(self, clauses: str, *values: object) -> list[FinishedGame]:
        sql = f"{SELECT_FINISHED} WHERE player = ? AND {self._undamaged} AND {clauses}"
        return [_parse_finished(row) for row in self._database.rows(sql, self._player.key, *values)]

    def win_records(self) -> list[WinRecord]:
        rows = self._database.rows(
            "SELECT mode, level, sum(result = 'won'), sum(result = 'lost'), "
            "avg(moves) FILTER (WHERE result = 'won'), min(moves) FILTER (WHERE result = 'won') "
            f"FROM seats WHERE player = ? AND set_aside IS NULL AND {self._undamaged} "
            "GROUP BY mode, level",
            self._player.key,
        )
        return [WinRecord(*row) for row in rows]

    def remembered(
        self, mode: str, rules: Rules | None, count: int, until: float = inf
    ) -> list[Match]:
        """Returns the latest games that the admiral may learn from, oldest first."""
        sql = (
            "SELECT CAST(record AS BLOB) FROM seats JOIN games ON id = game "
            "WHERE player = ? AND mode = ? AND NOT forgotten AND finished <= ? "
            "ORDER BY finished DESC LIMIT ?"
        )
        matches: list[Match] = []
        for record in self._database.column(sql, self._player.key, mode, until, GAMES_SEARCHED):
            with suppress(DamagedRecordError):
                if len(matches) < count and (not rules or parse_rules(record).plays_as(rules)):
                    matches.append(parse_match(record, {mode: self._modes[mode]}))
        return matches[::-1]

    @property
    def has_forgotten(self) -> bool:
        sql = "SELECT 1 FROM seats WHERE player = ? AND forgotten LIMIT 1"
        return self._database.row(sql, self._player.key) is not None

    def forget(self) -> None:
        """Hides the finished games from `remembered`. They stay in the list."""
        key = self._player.key
        sql = "UPDATE seats SET forgotten = 1 WHERE game = ? AND player = ?"
        self._for_each_game(lambda game_id: self._database.change(sql, game_id, key))

    def delete(self) -> None:
        """Deletes the player's finished games. An opponent keeps their own copy."""
        key = self._player.key
        self._for_each_game(lambda game_id: delete_seat(self._database, game_id, key))

    def _for_each_game(self, change: Callable[[str], object]) -> None:
        sql = "SELECT game FROM seats WHERE player = ? AND finished IS NOT NULL"
        self._database.in_batches(change, self._database.column(sql, self._player.key))
