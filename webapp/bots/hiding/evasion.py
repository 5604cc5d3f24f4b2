"""The admiral hides by moving the ships of a random fleet to where the opponent looks last."""

from collections.abc import Sequence
from random import Random

import numpy as np

from webapp.bots.odds.arrays import Floats
from webapp.bots.odds.counting import opening_counts
from webapp.bots.opponents.reputation import recency
from webapp.rules.cells import Cell, Layout
from webapp.rules.grid import bits
from webapp.rules.ruleset import Rules
from webapp.rules.search.placing import random_layout
from webapp.rules.shots import Outcome
from webapp.rules.view import View

Hunt = tuple[Cell, ...]

# Each ship tries this many places, divided by its size squared, because short ships are found last.
# More tries would hide better from a fixed strategy, but be easier for a learning one to predict.
PLACES_TRIED = 400
# Against a new opponent, a ship tries one other place with this chance. A higher chance would help
# an opponent who fires at cold cells first. `opening_counts` defines cold cells.
FIRST_GAME_CHANCE = 0.7
# The coldest place's bonus over the hottest, where 1 is the length of a hunt. It breaks ties.
COLD_BONUS = 0.08
# Up to this much is added at random, so that the best place, often a corner, is not predictable.
NOISE = 0.25
# The hunts are fully trusted once their shots add up to this fraction of the board's cells.
ENOUGH_SHOTS = 0.3


def hunt_of(view: View) -> Hunt:
    """Returns the shots, in order, that were fired while no ship was damaged and afloat.

    In a salvo game some ship is nearly always damaged, so all shots not beside a hit count.
    """
    rules, hunt, hit, open_hits = view.rules, list[Cell](), 0, 0
    for volley in view.volleys:
        if not open_hits or rules.salvo:
            chased = rules.grid.beside(hit) if open_hits else 0
            hunt += [cell for cell, *_ in volley if not chased & rules.grid.bit(cell)]
        for cell, outcome, ship in volley:
            if outcome is not Outcome.MISS:
                hit, open_hits = hit | rules.grid.bit(cell), open_hits + 1
            if outcome is Outcome.SUNK and ship is not None:
                open_hits -= rules.sizes[ship]
    return tuple(hunt)


def hide_well(rules: Rules, rng: Random, hunts: Sequence[Hunt] = ()) -> Layout:
    return hide_from(hunts, rules, random_layout(rules, rng), rng)


def hide_from(hunts: Sequence[Hunt], rules: Rules, fleet: Layout, rng: Random) -> Layout:
    """Moves each ship to a safer free place. `hunts` are the opponent's hunts, oldest first."""
    grid, hunts = rules.grid, [hunt for hunt in hunts if hunt]
    delays, weights = _delays(hunts, rules), recency(len(hunts))
    heat = opening_counts(rules) / opening_counts(rules).max()
    evidence = min(1, sum(map(len, hunts)) / (ENOUGH_SHOTS * rules.width * rules.height))

    def safety(place: int) -> float:
        cells = list(bits(place))
        found_at = delays[:, cells].min(axis=1) @ weights / max(1, weights.sum())
        return float(found_at - COLD_BONUS * heat[cells].mean() + NOISE * evidence * rng.random())

    places = [grid.place(ship) for ship in fleet]
    for ship in sorted(range(len(places)), key=rules.sizes.__getitem__):
        size, others = rules.sizes[ship], sum(places) - places[ship]
        tries = int(evidence**2 * PLACES_TRIED / max(size, 2) ** 2)
        tries = tries or int(rng.random() < FIRST_GAME_CHANCE)
        drawn = [grid.random_place(size, rng) for _ in range(tries)]
        free = [place for place in drawn if not rules.claim(place) & others]
        places[ship] = max([places[ship], *free], key=safety)
    return tuple(map(grid.placement, places))


def _delays(hunts: Sequence[Hunt], rules: Rules) -> Floats:
    """Returns how late each hunt fired at each cell, as [game, cell]: 0 is first, 1 is never."""
    grid = rules.grid
    delays = np.ones((len(hunts), grid.stride * grid.height))
    longest = max(map(len, hunts), default=1)
    for game, hunt in enumerate(hunts):
        delays[game, [grid.index(cell) for cell in hunt]] = np.arange(len(hunt)) / longest
    return delays
