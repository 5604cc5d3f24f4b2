"""A second fleet, for rules that one fleet is known to fit."""

from random import Random

from webapp.rules.budget import Budget
from webapp.rules.cells import Layout
from webapp.rules.errors import NoLayoutFoundError
from webapp.rules.placing import random_layout, rearranged
from webapp.rules.ruleset import Rules


def another_layout(rules: Rules, known: Layout, rng: Random, budget: Budget) -> Layout:
    """A fleet that fits once always gets a second layout, even if it fills the board."""
    try:
        return random_layout(rules, rng, budget=budget)
    except NoLayoutFoundError:
        return rearranged(rules, known, rng)
