"""What one side knows about the other side's fleet."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain

from webapp.rules.ruleset import Rules
from webapp.rules.shots import Outcome, Shot


@dataclass(frozen=True)
class View:
    """Start with `View(rules)` and add shots with `after`, which computes the other fields."""

    rules: Rules
    shots: tuple[Shot, ...] = ()
    volleys: tuple[tuple[Shot, ...], ...] = ()  # The same shots, grouped by volley.
    missed: int = 0
    hit: int = 0
    # For each ship, the cells where an answer named that ship.
    named: Mapping[int, int] = field(default_factory=dict)
    # For each sunk ship, its possible places: lines of hits through the cell that sank it.
    wrecks: Mapping[int, tuple[int, ...]] = field(default_factory=dict)

    def after(self, *shots: Shot) -> View:
        """Returns the view after these shots, each fired as a separate volley."""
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
        """Returns the unfired cells around sunk ships, which the no-touch rule shows are water."""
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
        """Returns the cells that may be fired at."""
        return self.rules.grid.everywhere & ~self.fired & ~self.cleared

    @property
    def worth_firing(self) -> int:
        """Returns the cells that are neither fired at nor ruled out by the no-touch rule."""
        return self.open & ~(self.rules.grid.diagonal(self.hit) if self.rules.no_touch else 0)
