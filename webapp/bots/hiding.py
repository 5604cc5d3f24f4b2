"""Ways to hide a fleet: the admiral's own, and people's habits to measure the bots against."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import accumulate
from random import Random

import numpy as np

from webapp.bots.counting import placement_counts
from webapp.bots.habits import HABITS, Habit, PlaceWeight, anywhere
from webapp.rules.budget import Budget
from webapp.rules.cells import Layout
from webapp.rules.errors import NoLayoutFoundError
from webapp.rules.grid import Grid
from webapp.rules.placing import random_layout
from webapp.rules.ruleset import Rules
from webapp.rules.view import View

Hider = Callable[[Rules, Random], Layout]

# The admiral keeps the quietest of this many fleets. More would make its habit easy to read.
FLEETS_COMPARED = 6
MAX_TRIES = 200_000


def hide_well(rules: Rules, rng: Random, budget: Budget | None = None) -> Layout:
    """Of a few uniform fleets, the one whose ships a placement counter would try last.

    >>> [placement.size for placement in hide_well(Rules(), Random(0))]
    [5, 4, 3, 3, 2]
    """
    budget = budget or Budget()
    work_before = budget.left
    layouts = [random_layout(rules, rng, budget=budget)]
    work_per_fleet = work_before - budget.left
    # One fleet is enough to play, so a tight board compares fewer rather than fail.
    with suppress(NoLayoutFoundError):
        while len(layouts) < FLEETS_COMPARED and budget.left > 4 * work_per_fleet:
            layouts.append(random_layout(rules, rng, budget=budget))
    counts = placement_counts(View(rules))

    def exposure(layout: Layout) -> float:
        # Short ships count most: the last one found sets the length of the game.
        return sum(
            float(np.mean([counts[rules.grid.index(cell)] for cell in placement.cells]))
            / placement.size**2
            for placement in layout
        )

    return min(layouts, key=exposure)


def hide_by_habit(habit: Habit, rules: Rules, rng: Random) -> Layout:
    """A layout, as likely as the product of its places' weights under one of the variants.

    >>> rules = Rules()
    >>> layout = hide_by_habit(HABITS["parallel"], rules, Random(0))
    >>> len({placement.direction for placement in layout})
    1
    """
    rules = habit.spacing(rules)
    weight = rng.choice(habit.variants) if len(habit.variants) > 1 else habit.variants[0]
    if weight is anywhere:
        return random_layout(rules, rng)  # Which also copes with tight boards.
    ships = [_WeightedPlaces(rules.grid, size, weight) for size in rules.sizes]
    for _ in range(MAX_TRIES if all(ship.places for ship in ships) else 0):
        fleet, taken = [], 0
        for ship in ships:
            place = ship.draw(rng)
            if place & taken:
                break  # Start over: drawing only this ship again would favour some layouts.
            fleet.append(place)
            taken |= rules.claim(place)
        else:
            return tuple(map(rules.grid.placement, fleet))
    raise NoLayoutFoundError("No arrangement of this fleet was found that keeps to the habit.")


class _WeightedPlaces:
    """The places that a habit allows one ship."""

    def __init__(self, grid: Grid, size: int, weight: PlaceWeight) -> None:
        self.places = [place for place in grid.places(size, grid.everywhere) if weight(grid, place)]
        weights = [weight(grid, place) for place in self.places]
        self.running_totals = list(accumulate(weights)) if len(set(weights)) > 1 else None

    def draw(self, rng: Random) -> int:
        # `choices` would serve for equal weights too, but would give each seed another fleet.
        if self.running_totals is None:
            return rng.choice(self.places)
        return rng.choices(self.places, cum_weights=self.running_totals)[0]


def clustered(rules: Rules, rng: Random) -> Layout:
    """Every ship touches another, at a side or a corner.

    Weights on single places cannot say that, so it is not among the admiral's habits.
    """
    grid = rules.grid
    for _ in range(MAX_TRIES // 100):
        layout = random_layout(rules, rng)
        places = [grid.place(placement) for placement in layout]
        if all(grid.around(place) & (sum(places) - place) for place in places):
            return layout
    raise NoLayoutFoundError("No arrangement of this fleet was found in which the ships touch.")


def _keeping_to(habit: str) -> Hider:
    return partial(hide_by_habit, HABITS[habit])


# What `battleship bench --hider` offers, in this order.
HIDERS: dict[str, Hider] = {
    "uniform": _keeping_to("uniform"),
    "apart": _keeping_to("apart"),
    "rim": _keeping_to("rim"),
    "clustered": clustered,
    "half": _keeping_to("half"),
    "inland": _keeping_to("inland"),
    "parallel": _keeping_to("parallel"),
    "admiral": hide_well,
}
