"""Shots and their answers. Every game mode gets its answers from `Fleet.answer`."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from webapp.rules.cells import Cell, Layout
from webapp.rules.ruleset import Rules


class Outcome(StrEnum):
    MISS = "miss"
    HIT = "hit"
    SUNK = "sunk"


class Shot(NamedTuple):
    cell: Cell
    outcome: Outcome
    ship: int | None = None  # The ship's position in the fleet, if the answer named the ship.


@dataclass(frozen=True)
class Fleet:
    """A placed fleet. It stores no damage, because damage follows from the cells fired at."""

    rules: Rules
    layout: Layout

    @cached_property
    def _places(self) -> list[int]:
        return [self.rules.grid.place(placement) for placement in self.layout]

    @cached_property
    def mask(self) -> int:
        return sum(self._places)

    def answer(self, cell: Cell, fired: int) -> Shot:
        """Answers a shot at `cell`. `fired` is the mask of the cells fired at before."""
        bit = self.rules.grid.bit(cell)
        if not bit & self.mask:
            return Shot(cell, Outcome.MISS)
        ship = next(ship for ship, place in enumerate(self._places) if place & bit)
        if self._places[ship] & ~(fired | bit):
            return Shot(cell, Outcome.HIT, ship if self.rules.name_hits else None)
        return Shot(cell, Outcome.SUNK, ship)
