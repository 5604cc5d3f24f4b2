"""Places a second fleet under rules that one fleet is known to fit."""

from random import Random

from webapp.rules.cells import Layout
from webapp.rules.errors import NoLayoutFoundError
from webapp.rules.ruleset import Rules
from webapp.rules.search.budget import Budget
from webapp.rules.search.placing import random_layout, rearranged


def another_layout(rules: Rules, known: Layout, rng: Random, budget: Budget) -> Layout:
    """Returns a random layout. If the search finds none, it rearranges the known layout."""
    try:
        return random_layout(rules, rng, budget=budget)
    except NoLayoutFoundError:
        return rearranged(rules, known, rng)
