"""The habits that the admiral expects before the first shot, as columns of place weights.

Each variant of a habit counts as a separate habit, here and along every [habit] axis.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from webapp.bots.odds.arrays import Flags, Floats, Ints
from webapp.bots.odds.atlas import Atlas, atlas_of
from webapp.bots.odds.explanations import explain
from webapp.bots.odds.layout_counts import count_layouts
from webapp.bots.opponents.habits import Habit, spaced
from webapp.rules.cells import Layout
from webapp.rules.ruleset import Rules
from webapp.rules.search.budget import Budget
from webapp.rules.view import View

SETUP_WORK = 10**6


class Prior(NamedTuple):
    place_weights: Floats  # [place, habit]; 1 for `nowhere`
    apart: Flags  # [habit]
    layouts: Floats  # [habit]: its weighted number of layouts, or 0 if it cannot hide this fleet
    shares: Floats  # [habit]

    def chances_of(self, atlas: Atlas, fleet: Ints) -> Floats:
        """Returns, for each habit, the chance that it puts the ships at these places."""
        clear = atlas.compatibility(no_touch=True)[np.ix_(fleet, fleet)]
        touch = np.count_nonzero(~clear) > len(fleet)  # Each ship clashes with itself.
        weight = self.place_weights[fleet].prod(axis=0, dtype=float) * ~(self.apart & touch)
        return np.asarray(weight / np.where(self.layouts > 0, self.layouts, np.inf))

    def only(self, habits: Ints | Flags) -> "Prior":
        weights = np.ascontiguousarray(self.place_weights[:, habits])
        return Prior(weights, self.apart[habits], self.layouts[habits], self.shares[habits])


def joined(*priors: Prior) -> Prior:
    return Prior._make(np.concatenate(parts, axis=-1) for parts in zip(*priors, strict=True))


def places_of(atlas: Atlas, fleet: Layout) -> Ints:
    return np.array([atlas.number_of[atlas.grid.place(ship)] for ship in fleet])


def make_prior(rules: Rules, atlas: Atlas, weights: Floats, apart: Flags, shares: Floats) -> Prior:
    layouts = np.zeros(len(apart))
    weights = weights.astype(np.float32)
    for spacing in set(apart.tolist()):
        # Use a separate budget, so that the shot is the same whether or not this was cached.
        view, budget = View(spaced(rules, spacing)), Budget(SETUP_WORK)
        if table := explain(view, atlas, weights[:, apart == spacing], 1, budget):
            layouts[apart == spacing] = count_layouts(table, budget).layouts
    return Prior(weights, apart, layouts, shares)


@lru_cache(maxsize=32)
def prior_of_habits(rules: Rules, habits: tuple[Habit, ...]) -> Prior:
    atlas = atlas_of(rules)
    variants = [(habit, weight) for habit in habits for weight in habit.variants]
    by_place = [[weight(atlas.grid, place) for _, weight in variants] for place in atlas.places]
    return make_prior(
        rules,
        atlas,
        np.array([*by_place, [1] * len(variants)]),
        np.array([habit.apart for habit, _ in variants]),
        np.array([habit.share / len(habit.variants) for habit, _ in variants]),
    )
