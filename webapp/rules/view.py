"""What one side knows of the other's waters."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain

from webapp.rules.ruleset import Rules
from webapp.rules.shots import Outcome, Shot


@dataclass(frozen=True)
class View:
    """Start from `View(rules)` and add shots with `after`; the other fields follow from them."""

    rules: Rules
    shots: tuple[Shot, ...] = ()
    volleys: tuple[tuple[Shot, ...], ...] = ()  # The same shots, as they were fired together.
    missed: int = 0
    hit: int = 0
    # By ship: the cells that answers named it at.
    named: Mapping[int, int] = field(default_factory=dict)
    # By sunk ship: the places through its last cell whose other cells were hit before.
    wrecks: Mapping[int, tuple[int, ...]] = field(default_factory=dict)

    def after(self, *shots: Shot) -> View:
        """Each is a volley by itself."""
        return self.after_volleys(zip(shots))

    def after_volleys(self, volleys: Iterable[tuple[Shot, ...]]) -> View:
        grid, volleys = self.rules.grid, tuple(volleys)
        if not volleys:
            return self
        shots = tuple(chain.from_iterable(volleys))
        missed, hit, named, wrecks = self.missed, self.hit, dict(self.named), dict(self.wrecks)
        for cell, outcome, ship in shots:
            index = grid.index(cell)
            if outcome is Outcome.MISS:
                missed |= 1 << index
                continue
            hit |= 1 << index
            if ship is not None:
                named[ship] = named.get(ship, 0) | 1 << index
                if outcome is Outcome.SUNK:
                    wrecks[ship] = tuple(grid.places_through(index, self.rules.sizes[ship], hit))
        shots, volleys = self.shots + shots, self.volleys + volleys
        return View(self.rules, shots, volleys, missed, hit, named, wrecks)

    @property
    def fired(self) -> int:
        return self.missed | self.hit

    @property
    def afloat(self) -> list[int]:
        return [ship for ship in range(len(self.rules.ships)) if ship not in self.wrecks]

    @property
    def all_sunk(self) -> bool:
        return len(self.wrecks) == len(self.rules.ships)

    @property
    def cleared(self) -> int:
        """Under no-touch, the cells around sunk ships that were not fired at."""
        if not self.rules.no_touch:
            return 0
        grid = self.rules.grid
        sunk = 0
        for places in self.wrecks.values():
            for place in places:
                sunk |= place
        return grid.around(sunk) & ~self.fired

    @property
    def open(self) -> int:
        """The cells that may be fired at."""
        return self.rules.grid.everywhere & ~self.fired & ~self.cleared

    @property
    def worth_firing(self) -> int:
        """The cells that are neither fired at nor ruled out by no-touch."""
        grid = self.rules.grid
        ruled_out = self.cleared | grid.diagonal(self.hit) if self.rules.no_touch else 0
        return grid.everywhere & ~self.fired & ~ruled_out
