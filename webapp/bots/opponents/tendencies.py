"""Finds the clearest pattern in an opponent's fleets, so that the admiral can tell them."""

from math import comb
from typing import NamedTuple

from webapp.bots.odds.atlas import atlas_for
from webapp.bots.opponents.habits import HABITS
from webapp.bots.opponents.priors import places_of, prior_of_habits
from webapp.rules.cells import Layout
from webapp.rules.ruleset import Rules

GAMES_EXAMINED = 10
# This limit is low because several patterns are tested after every game.
MAX_P_VALUE = 0.001


class Tendency(NamedTuple):
    trait: str  # "same fleet", "same ships", or a key of HABITS.
    times: int  # A number of games. For "same ships", a number of ships.
    out_of: int


def clearest_tendency(rules: Rules, fleets: tuple[Layout, ...]) -> Tendency | None:
    """Returns a pattern that the last fleet shares with the earlier ones, if any is significant."""
    fleets = fleets[-GAMES_EXAMINED:]
    if len(fleets) < 2:
        return None
    places = [frozenset(map(rules.grid.place, fleet)) for fleet in fleets]
    # Always report a repeated fleet, or the admiral's perfect game would look like cheating.
    if places.count(places[-1]) > 1:
        return Tendency("same fleet", places.count(places[-1]), len(fleets))
    p_values = _habits(rules, fleets, places) | _same_ships(rules, places)
    rarest = min(p_values, key=p_values.__getitem__)
    return rarest if p_values[rarest] < MAX_P_VALUE else None


def _same_ships(rules: Rules, places: list[frozenset[int]]) -> dict[Tendency, float]:
    *earlier, last = places
    kept, ships = max(len(last & fleet) for fleet in earlier), len(last)
    grid = rules.grid
    one_stays = max(
        rules.sizes.count(size) / len(grid.places(size, grid.everywhere)) for size in {*rules.sizes}
    )
    chance = len(earlier) * _chance_of_at_least(kept, ships, min(1, one_stays))
    return {Tendency("same ships", kept, ships): chance}


def _habits(
    rules: Rules, fleets: tuple[Layout, ...], places: list[frozenset[int]]
) -> dict[Tendency, float]:
    """Returns the p-value of each habit that the last fleet, and at least half of all, follow."""
    if not (atlas := atlas_for(rules)):
        return {}
    p_values, every = {}, max(1, prior_of_habits(rules, (HABITS["uniform"],)).layouts.sum())
    for name, habit in HABITS.items():
        prior = prior_of_habits(rules, (habit,))
        shown = [any(prior.chances_of(atlas, places_of(atlas, fleet))) for fleet in fleets]
        if shown[-1] and 2 * sum(shown) >= len(shown):
            chosen = dict(zip(places, shown, strict=True))  # A repeated fleet counts once.
            chance = min(1, prior.layouts.sum() / every)
            noticed = Tendency(name, sum(shown), len(shown))
            p_values[noticed] = _chance_of_at_least(sum(chosen.values()), len(chosen), chance)
    return p_values


def _chance_of_at_least(times: int, tries: int, chance: float) -> float:
    """
    >>> _chance_of_at_least(2, 3, 0.5)
    0.5
    """
    return sum(
        comb(tries, n) * chance**n * (1 - chance) ** (tries - n) for n in range(times, tries + 1)
    )
