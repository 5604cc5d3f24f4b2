"""The one thing about an opponent's fleets that is clear enough to tell them."""

from collections.abc import Iterator
from itertools import compress
from math import comb
from typing import NamedTuple

from webapp.bots.atlas import atlas_for
from webapp.bots.habits import HABITS
from webapp.bots.priors import at_first_sight, places_of
from webapp.bots.reputation import Reputation
from webapp.rules.ruleset import Rules

GAMES_TOLD_OF = 10
# Random fleets would show it this seldom. It is low, as several things are tried after every game.
BY_CHANCE = 0.001
# Without an atlas to count layouts, there are at least this many.
MANY_LAYOUTS = 10**4


class Noticed(NamedTuple):
    trait: str  # "repeat", or a key of HABITS.
    times: int
    games: int


def notice(rules: Rules, reputation: Reputation) -> Noticed | None:
    """After two games or more. It must have shown in the last, and a habit in half of them."""
    recent = Reputation(fleets=reputation.fleets[-GAMES_TOLD_OF:])
    # A fleet that is used again was chosen once, so it is no more evidence of a habit.
    new, found = [True, *(not again for again in recent.repeats)], []
    for trait, shown, chance in _traits(rules, recent) if recent.repeats else ():
        # Any repeat is told, or the admiral's next perfect game would look like cheating.
        chosen, often = shown, True
        if trait != "repeat":
            chosen, often = list(compress(shown, new)), 2 * sum(shown) >= len(shown)
        if shown[-1] and often:
            rarity = _at_least(sum(chosen), len(chosen), chance)
            found.append((rarity, Noticed(trait, sum(shown), len(recent.fleets))))
    return min(found)[1] if found and min(found)[0] < BY_CHANCE else None


def _traits(rules: Rules, reputation: Reputation) -> Iterator[tuple[str, list[bool], float]]:
    """For each: whether each game showed it, and the chance that a random fleet does."""
    atlas = atlas_for(rules)
    if atlas is None:
        yield "repeat", reputation.repeats, 1 / MANY_LAYOUTS
        return
    prior = at_first_sight(rules, atlas, False)
    every = max(1.0, float(prior.layouts.max()))
    yield "repeat", reputation.repeats, 1 / every
    fits = [prior.chances_of(atlas, places_of(atlas, fleet)) > 0 for fleet in reputation.fleets]
    start = 0
    for name, habit in HABITS.items():
        variants = slice(start, start := start + len(habit.variants))
        chance = min(1.0, float(prior.layouts[variants].sum()) / every)
        yield name, [bool(each[variants].any()) for each in fits], chance


def _at_least(times: int, games: int, chance: float) -> float:
    """
    >>> _at_least(2, 3, 0.5)
    0.5
    """
    return sum(
        comb(games, n) * chance**n * (1 - chance) ** (games - n) for n in range(times, games + 1)
    )
