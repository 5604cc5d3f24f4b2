"""Ways to hide a fleet: the admiral's own, and people's habits to measure the bots against."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from random import Random

import numpy as np

from webapp.bots.counting import placement_counts
from webapp.bots.habits import halves, rim
from webapp.rules.budget import Budget
from webapp.rules.cells import Layout
from webapp.rules.errors import NoLayoutFoundError
from webapp.rules.placing import random_layout
from webapp.rules.ruleset import Rules
from webapp.rules.view import View

Hider = Callable[[Rules, Random], Layout]

# The admiral keeps the quietest of this many fleets. More would make its habit easy to read.
FLEETS_COMPARED = 6
MAX_TRIES = 200_000


def hide_well(rules: Rules, rng: Random, budget: Budget | None = None) -> Layout:
    """Of a few uniform fleets, the one whose ships a placement counter would try last."""
    budget = budget or Budget()
    before = budget.left
    layouts = [random_layout(rules, rng, budget=budget)]
    cost = before - budget.left
    with suppress(NoLayoutFoundError):
        while len(layouts) < FLEETS_COMPARED and budget.left > 4 * cost:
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


def _uniform_among(rules: Rules, rng: Random, choices: Callable[[int], list[int]]) -> Layout:
    """Uniform over the layouts in which each ship has one of the places for its size."""
    places = [choices(size) for size in rules.sizes]
    for _ in range(MAX_TRIES if all(places) else 0):
        fleet, taken = [], 0
        for options in places:
            place = rng.choice(options)
            if place & taken:
                break
            fleet.append(place)
            taken |= rules.claim(place)
        else:
            return tuple(map(rules.grid.placement, fleet))
    raise NoLayoutFoundError("No arrangement of this fleet was found that keeps to the habit.")


def _within(rules: Rules, rng: Random, cells: int) -> Layout:
    return _uniform_among(rules, rng, lambda size: rules.grid.places(size, cells))


def parallel(rules: Rules, rng: Random) -> Layout:
    """Every ship points the same way."""
    grid = rules.grid
    step = rng.choice((1, grid.stride))
    return _uniform_among(
        rules,
        rng,
        lambda size: [p for p in grid.places(size, grid.everywhere) if size == 1 or p & p >> step],
    )


def clustered(rules: Rules, rng: Random) -> Layout:
    """Every ship touches another, at a side or a corner."""
    grid = rules.grid
    for _ in range(MAX_TRIES // 100):
        layout = random_layout(rules, rng)
        places = [grid.place(placement) for placement in layout]
        if all(grid.around(place) & (sum(places) - place) for place in places):
            return layout
    raise NoLayoutFoundError("No arrangement of this fleet was found in which the ships touch.")


HIDERS: dict[str, Hider] = {
    "uniform": random_layout,
    "apart": lambda rules, rng: random_layout(replace(rules, no_touch=True), rng),
    "rim": lambda rules, rng: _within(rules, rng, rim(rules.grid)),
    "clustered": clustered,
    "half": lambda rules, rng: _within(rules, rng, rng.choice(halves(rules.grid))),
    "inland": lambda rules, rng: _within(rules, rng, rules.grid.everywhere & ~rim(rules.grid)),
    "parallel": parallel,
    "admiral": hide_well,
}
