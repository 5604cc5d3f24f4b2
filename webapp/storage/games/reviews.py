"""A cache of reviews, of limited size. A missing or damaged review is calculated again."""

import json
import zlib
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.json import decode, encode

from webapp.rules.cells import Cell
from webapp.rules.view import View
from webapp.storage.errors import DamagedRecordError
from webapp.storage.sqlite.database import Database
from webapp.storage.values import Natural, reporting_damage

MAX_CACHE_BYTES = 20_000_000
MIN_ROW_BYTES = 8000  # A smaller review counts as this size, which limits the number of rows too.
DELETE_OLDEST = """
    DELETE FROM reviews WHERE rowid IN (
        SELECT rowid FROM (
            SELECT rowid, sum(max(length(figures), ?)) OVER (ORDER BY rowid DESC) AS total
            FROM reviews
        ) WHERE total > ?
    )
"""

Chance = Annotated[float, Meta(ge=0, le=1)]


class Judgement(NamedTuple):
    """Compares one shot with the best shot that was available."""

    chance: Chance
    best_cell: Cell
    best_chance: Chance
    method: Annotated[str, Meta(pattern=r"^(exact|close|rough)\Z")]


class StoredReview(NamedTuple):
    admiral_shots: int | None
    judgements: list[Judgement]
    heat_maps: list[str]  # The heat map before each shot, as JSON. A page shows only one of them.


def pack_heat(heat: list[list[float]]) -> str:
    return encode(heat).decode()


def unpack_heat(packed: str) -> list[list[float]]:
    return decode(packed, type=list[list[Chance]])


@reporting_damage()
def _parse_review(figures: bytes, view: View) -> StoredReview:
    head, *heat_maps = zlib.decompress(figures).decode().splitlines()
    admiral_shots, judgements = decode(head, type=tuple[Natural | None, list[Judgement]])
    if not len(judgements) == len(heat_maps) == len(view.shots):
        raise ValueError("the review is of other shots")
    if not all(judgement.best_cell in view.rules.grid for judgement in judgements):
        raise ValueError("a cell is off the board")
    for heat in map(unpack_heat, set(heat_maps)):
        if list(map(len, heat)) != [view.rules.width] * view.rules.height:
            raise ValueError("a heat map does not fit the board")
    return StoredReview(admiral_shots, judgements, heat_maps)


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self, game_id: str, side: int, method: int, view: View) -> StoredReview | None:
        """Returns None unless a review by this method is stored and fits the shots of `view`."""
        sql = "SELECT CAST(figures AS BLOB) FROM reviews WHERE game = ? AND side = ? AND method = ?"
        figures = self._database.value(sql, game_id, side, method)
        try:
            return _parse_review(figures, view) if figures else None
        except (zlib.error, DamagedRecordError):
            return None

    def save(
        self, game_id: str, side: int, method: int, review: StoredReview, accuracy: float | None
    ) -> None:
        """Stores the review, unless its game has been deleted in the meantime."""
        head = json.dumps([review.admiral_shots, review.judgements])
        figures = zlib.compress("\n".join([head, *review.heat_maps]).encode(), 1)
        with self._database.transaction():
            sql = (
                "REPLACE INTO reviews (game, side, method, figures) "
                "SELECT id, ?, ?, ? FROM games WHERE id = ?"
            )
            self._database.change(sql, side, method, figures, game_id)
            self._database.change(DELETE_OLDEST, MIN_ROW_BYTES, MAX_CACHE_BYTES)
            sql = "UPDATE seats SET accuracy = ? WHERE game = ? AND side = ?"
            self._database.change(sql, accuracy, game_id, side)
