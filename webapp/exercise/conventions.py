"""The ways in which real programs differ from the exercise, and still work."""

from collections.abc import Collection
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from webapp.rules.cells import Cell


class Slip(StrEnum):
    """Each value completes the sentence "It passes if ..."."""

    ZERO_BASED = "x and y are counted from 0"
    SWAPPED = "x and y are swapped"
    TURNED = "h and v are swapped"
    NO_COMMA = "a ship's place has no comma before h or v"
    NO_SIZE = "--size is left out"
    DECORATED = "the numbers and brackets around its board are ignored"
    LATE_WIN = "one more line is typed after the last shot"
    REPEATS = "no cell is fired at twice"
    NAMELESS = "an answer need not name the ship"


def cost_of(slips: Collection[Slip]) -> int:
    """Each slip costs a point. A board that is printed column by column is one slip, not two."""
    return len(slips) - (Slip.SWAPPED in slips and Slip.TURNED in slips)


def passes_if(slips: Collection[Slip]) -> str:
    return "passes if " + ", and if ".join(slips)


class Convention(NamedTuple):
    """How a program writes a position. The defaults are the exercise's."""

    origin: int = 1
    swapped: bool = False  # The row comes first.
    turned: bool = False  # `h` runs down, and `v` runs across.
    comma: bool = True  # Before `h` or `v`. One of the exercise's examples has none.

    def numbers(self, cell: Cell) -> tuple[int, int]:
        x, y = cell.col + self.origin, cell.row + self.origin
        return (y, x) if self.swapped else (x, y)

    def cell(self, first: int, second: int) -> Cell:
        x, y = (second, first) if self.swapped else (first, second)
        return Cell(y - self.origin, x - self.origin)

    @property
    def slips(self) -> list[Slip]:
        made = {
            Slip.ZERO_BASED: not self.origin,
            Slip.SWAPPED: self.swapped,
            Slip.TURNED: self.turned,
            Slip.NO_COMMA: not self.comma,
        }
        return [slip for slip, is_made in made.items() if is_made]


STANDARD = Convention()
SHOT_CONVENTIONS = [Convention(origin, swapped) for swapped in (False, True) for origin in (1, 0)]
PLACING_CONVENTIONS = [
    each._replace(turned=turned, comma=comma)
    for comma, turned, each in product((True, False), (False, True), SHOT_CONVENTIONS)
]


class Prompts(NamedTuple):
    """What a server prints beside its answers. Its team's player may count on it."""

    greeting: str = ""  # Once, at the start.
    before_a_shot: str = "> "
