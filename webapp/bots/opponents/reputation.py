"""What the admiral knows of one opponent before a game begins. It is a value, and is passed in.

It holds fleets of finished games only. Nothing in it comes from the fleet that is being hunted.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from webapp.bots.odds.arrays import Floats, flags
from webapp.rules.cells import Layout
from webapp.rules.grid import Grid

GAMES_REMEMBERED = 20
# A game counts this much of the one after it, so that a player who changes is followed.
RECENCY = 0.9
# Before a second game, it is as if they had repeated a fleet this often, in this many games.
REPEATS_ASSUMED, GAMES_ASSUMED = 0.1, 1.0


class Reputation(NamedTuple):
    is_person: bool = False  # If not, a random fleet is expected at first.
    fleets: tuple[Layout, ...] = ()  # Oldest first, all under the present rules.

    def after(self, fleet: Layout) -> "Reputation":
        return self._replace(fleets=(*self.fleets, fleet)[-GAMES_REMEMBERED:])

    @property
    def repeats(self) -> list[bool]:
        """For each fleet but the first: whether it is the one before. Like ships may swap."""
        return [_cells(one) == _cells(other) for one, other in pairwise(self.fleets)]

    @property
    def fresh_fleets(self) -> list[Layout]:
        """Without the repeats, which say nothing more about how they make a fleet."""
        repeated = [False, *self.repeats]
        return [fleet for fleet, again in zip(self.fleets, repeated, strict=False) if not again]

    @property
    def chance_of_repeat(self) -> float:
        repeats = self.repeats
        weights = recency(len(repeats))
        return float((weights @ repeats + REPEATS_ASSUMED) / (weights.sum() + GAMES_ASSUMED))


STRANGER = Reputation()


def recency(games: int) -> Floats:
    """[game], oldest first."""
    return np.asarray(RECENCY ** np.arange(games, dtype=float)[::-1])


def occupied(grid: Grid, fleet: Layout) -> Floats:
    """[cell]: 1 under a ship."""
    return flags(grid, sum(map(grid.place, fleet))).astype(float)


def _cells(fleet: Layout) -> set[object]:
    """A ship of one cell has a direction, which means nothing."""
    return {(start, size, size > 1 and direction) for start, direction, size in fleet}
