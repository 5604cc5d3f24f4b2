"""Reviews that have been worked out. They are only a cache: any can be worked out again."""

import json
import re
import zlib
from contextlib import suppress
from typing import Any, NamedTuple

from webapp.rules.cells import Cell
from webapp.rules.ruleset import Rules
from webapp.rules.view import View
from webapp.storage.errors import DamagedRecordError
from webapp.storage.sqlite.database import Database
from webapp.storage.values import optional, reading, whole

CHANCE = r"(?:0\.[0-9]+|[1-9](?:\.[0-9]+)?e-[0-9]+|1\.0|[01])"
METHODS = ("exact", "close", "rough")


class Judgement(NamedTuple):
    """One shot, against the best that was on offer."""

    chance: float
    best_cell: Cell
    best_chance: float
    method: str


class StoredReview(NamedTuple):
    admiral_shots: int | None
    judgements: list[Judgement]
    # The heat map before each shot, still packed: a page shows one, so only that is unpacked.
    heat_maps: list[str]


def pack_heat(heat: list[list[float]]) -> str:
    return json.dumps(heat, separators=(",", ":"))


def unpack_heat(packed: str) -> list[list[float]]:
    heat: list[list[float]] = json.loads(packed)
    return heat


def _heat_shape(rules: Rules) -> re.Pattern[str]:
    """Of a packed heat map. Matching it is far quicker than unpacking it."""
    row = rf"\[{CHANCE}(?:,{CHANCE}){{{rules.width - 1}}}\]"
    return re.compile(rf"\[{row}(?:,{row}){{{rules.height - 1}}}\]")


def _judgement(rules: Rules, taken: Any, best: Any, best_chance: Any, method: Any) -> Judgement:
    row, col = best
    cell = Cell(whole(row, most=rules.height - 1), whole(col, most=rules.width - 1))
    if not (0 <= taken <= 1 and 0 <= best_chance <= 1 and method in METHODS):
        raise DamagedRecordError("not a judgement")
    return Judgement(taken, cell, best_chance, method)


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self, game_id: str, side: int, method: int, view: View) -> StoredReview | None:
        """None if there is none by this method, or it does not fit the shots of `view`."""
        (figures,) = self._database.row(
            "SELECT CAST(figures AS BLOB) FROM reviews WHERE game = ? AND side = ? AND method = ?",
            game_id,
            side,
            method,
        ) or (b"",)
        with suppress(zlib.error, DamagedRecordError), reading():
            head, *heat_maps = zlib.decompress(figures).decode().splitlines()
            admiral_shots, rows = json.loads(head)
            judgements = [_judgement(view.rules, *row) for row in rows]
            whole_maps = all(map(_heat_shape(view.rules).fullmatch, set(heat_maps)))
            if whole_maps and len(judgements) == len(heat_maps) == len(view.shots):
                return StoredReview(optional(whole, admiral_shots), judgements, heat_maps)
        return None

    def save(
        self, game_id: str, side: int, method: int, review: StoredReview, accuracy: float | None
    ) -> None:
        head = json.dumps([review.admiral_shots, review.judgements])
        figures = zlib.compress("\n".join([head, *review.heat_maps]).encode(), 1)
        with self._database.transaction():
            self._database.change(
                "REPLACE INTO reviews (game, side, method, figures) "
                "SELECT id, ?, ?, ? FROM games WHERE id = ?",
                side,
                method,
                figures,
                game_id,
            )
            self._database.change(
                "UPDATE seats SET accuracy = ? WHERE game = ? AND side = ?", accuracy, game_id, side
            )
