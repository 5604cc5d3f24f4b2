"""The one thing about an opponent's fleets that is clear enough to tell them."""

from math import comb
from typing import NamedTuple

from webapp.bots.odds.atlas import atlas_for
from webapp.bots.opponents.habits import HABITS
from webapp.bots.opponents.priors import of_habits, places_of
from webapp.rules.cells import Layout
from webapp.rules.ruleset import Rules

GAMES_EXAMINED = 10
# Random fleets would show it this seldom. It is low, as several things are tried after every game.
BY_CHANCE = 0.001


class Tendency(NamedTuple):
    trait: str  # "same fleet", "same ships", or a key of HABITS.
    times: int  # Of games, or for "same ships" of ships.
    out_of: int


def clearest_tendency(rules: Rules, fleets: tuple[Layout, ...]) -> Tendency | None:
    """Something that the last of these fleets shares with the earlier ones."""
    fleets = fleets[-GAMES_EXAMINED:]
    if len(fleets) < 2:
        return None
    places = [frozenset(map(rules.grid.place, fleet)) for fleet in fleets]
    # This is always told, or the admiral's perfect game would look like cheating.
    if places.count(places[-1]) > 1:
        return Tendency("same fleet", places.count(places[-1]), len(fleets))
    rarities = _habits(rules, fleets, places) | _same_ships(rules, places)
    rarest = min(rarities, key=rarities.__getitem__)
    return rarest if rarities[rarest] < BY_CHANCE else None


def _same_ships(rules: Rules, places: list[frozenset[int]]) -> dict[Tendency, float]:
    *earlier, last = places
    kept, ships = max(len(last & fleet) for fleet in earlier), len(last)
    grid = rules.grid
    one_stays = max(
        rules.sizes.count(size) / len(grid.places(size, grid.everywhere)) for size in {*rules.sizes}
    )
    chance = len(earlier) * _at_least(kept, ships, min(1, one_stays))
    return {Tendency("same ships", kept, ships): chance}


def _habits(
    rules: Rules, fleets: tuple[Layout, ...], places: list[frozenset[int]]
) -> dict[Tendency, float]:
    """Those that the last fleet shows, and at least half of them all."""
    if not (atlas := atlas_for(rules)):
        return {}
    rarities, every = {}, max(1, of_habits(rules, (HABITS["uniform"],)).layouts.sum())
    for name, habit in HABITS.items():
        prior = of_habits(rules, (habit,))
        shown = [any(prior.chances_of(atlas, places_of(atlas, fleet))) for fleet in fleets]
        if shown[-1] and 2 * sum(shown) >= len(shown):
            chosen = dict(zip(places, shown, strict=True))  # A fleet used again was chosen once.
            chance = min(1, prior.layouts.sum() / every)
            noticed = Tendency(name, sum(shown), len(shown))
            rarities[noticed] = _at_least(sum(chosen.values()), len(chosen), chance)
    return rarities


def _at_least(times: int, tries: int, chance: float) -> float:
    """
    >>> _at_least(2, 3, 0.5)
    0.5
    """
    return sum(
        comb(tries, n) * chance**n * (1 - chance) ** (tries - n) for n in range(times, tries + 1)
    )
