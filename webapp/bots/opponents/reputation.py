"""What the admiral knows about one opponent before a game begins.

A reputation holds only the fleets of finished games, never the fleet of the current game.
"""

from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from webapp.bots.odds.arrays import Floats
from webapp.rules.cells import Layout

GAMES_REMEMBERED = 20
# Each game has this fraction of the next game's weight, so that a change of habit is noticed.
RECENCY = 0.9
# The chance of a repeated fleet starts as if there had been this many repeats in this many games.
REPEATS_ASSUMED, GAMES_ASSUMED = 0.1, 1.0


class Reputation(NamedTuple):
    is_person: bool = False  # If False, the admiral starts by expecting a random fleet.
    fleets: tuple[Layout, ...] = ()  # Oldest first. All were played under the current rules.

    def after(self, fleet: Layout) -> "Reputation":
        return self._replace(fleets=(*self.fleets, fleet)[-GAMES_REMEMBERED:])

    @property
    def repeats(self) -> list[bool]:
        """Checks if each fleet after the first repeats the previous one. Equal ships may swap."""
        return [_comparable(one) == _comparable(other) for one, other in pairwise(self.fleets)]

    @property
    def fresh_fleets(self) -> list[Layout]:
        """Returns the fleets without the repeats, which tell nothing new about habits."""
        return [next(same) for _, same in groupby(self.fleets, _comparable)]

    @property
    def chance_of_repeat(self) -> float:
        repeats = self.repeats
        weights = recency(len(repeats))
        return float((weights @ repeats + REPEATS_ASSUMED) / (weights.sum() + GAMES_ASSUMED))


STRANGER = Reputation()


def recency(games: int) -> Floats:
    """Returns a weight for each game, oldest first."""
    return np.asarray(RECENCY ** np.arange(games, dtype=float)[::-1])


def _comparable(fleet: Layout) -> set[object]:
    """Returns the placements as a set. The direction of a one-cell ship is ignored."""
    return {(start, size, size > 1 and direction) for start, direction, size in fleet}
