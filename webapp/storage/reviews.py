"""Reviews that have been worked out. They are only a cache: any can be worked out again."""

import json
import zlib
from contextlib import suppress
from typing import NamedTuple

from webapp.rules.cells import Cell
from webapp.storage.database import Database


class Judgement(NamedTuple):
    """One shot, against the best that was on offer."""

    chance: float
    best_cell: Cell
    best_chance: float
    method: str


class StoredReview(NamedTuple):
    admiral_shots: int
    judgements: list[Judgement]
    # The heat map before each shot, still packed: a page shows one, so only that is unpacked.
    heat_maps: list[str]


def pack_heat(heat: list[list[float]]) -> str:
    return json.dumps(heat, separators=(",", ":"))


def unpack_heat(packed: str) -> list[list[float]]:
    heat: list[list[float]] = json.loads(packed)
    return heat


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self, game_id: str, side: int, method: int) -> StoredReview | None:
        """None if there is none by this method, or it is damaged."""
        (figures,) = self._database.row(
            "SELECT CAST(figures AS BLOB) FROM reviews WHERE game = ? AND side = ? AND method = ?",
            game_id,
            side,
            method,
        ) or (b"",)
        with suppress(zlib.error, ValueError, TypeError):
            head, *heat_maps = zlib.decompress(figures).decode().splitlines()
            admiral_shots, rows = json.loads(head)
            judgements = [Judgement(taken, Cell(*cell), *rest) for taken, cell, *rest in rows]
            return StoredReview(admiral_shots, judgements, heat_maps)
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
