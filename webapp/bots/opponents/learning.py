"""From an opponent's past fleets to what is expected of their next.

Beside the listed habits stand three that are made from their own fleets: the cells that they
favour, with and without touching, and the very places that they have used. After each fleet, every
habit's share is multiplied by the chance that it gave that fleet beforehand, so a habit made from
noise loses its share. Last comes the previous fleet itself, with the chance that they repeat it.
"""

import numpy as np

from webapp.bots.odds.arrays import Floats, Ints
from webapp.bots.odds.atlas import Atlas
from webapp.bots.opponents.habits import expected_habits
from webapp.bots.opponents.priors import Prior, counted, joined, of_habits, places_of
from webapp.bots.opponents.reputation import RECENCY, Reputation
from webapp.rules.ruleset import Rules

# After each game this much goes back to the starting shares, so that no habit is lost for good.
GIVEN_BACK = 0.02
# The starting shares of favourite cells, the same kept apart, and favourite places.
LEARNT_SHARES = np.array([0.1, 0.05, 0.02])
LEARNT_APART = np.array([False, True, False])
# Favourite cells are pulled toward uniform hiding, as if by this many games of it.
UNIFORM_GAMES = 2.0
# A ship's cells are taken together, so they are not so many separate pieces of evidence.
CELL_POWER = 0.35
# Under the habit of favourite places, the chance that a ship lies where one of its size lay before.
SHIP_REUSED = 0.5
PLACE_RECENCY = 0.5


def expected_of(rules: Rules, atlas: Atlas, reputation: Reputation) -> Prior:
    """
    After three games with its ship at the left end, that is where the admiral expects it:

    >>> from webapp.rules.cells import Cell, Direction, Placement
    >>> from webapp.rules.ruleset import Ship
    >>> rules, atlas = Rules(4, 1, (Ship("Destroyer", 2),)), Atlas(4, 1, (2,))
    >>> fleet = (Placement(Cell(0, 0), Direction.ACROSS, 2),)
    >>> prior = expected_of(rules, atlas, Reputation(fleets=(fleet,) * 3))
    >>> [float(prior.chances_of(atlas, np.array([p])) @ prior.shares) > 0.7 for p in range(3)]
    [True, False, False]
    """
    listed = of_habits(rules, expected_habits(rules, reputation.is_person))
    if not reputation.fleets:
        return listed
    fleets = [places_of(atlas, fleet) for fleet in reputation.fresh_fleets]
    *earlier, now = (joined(listed, learnt) for learnt in _learnt(rules, atlas, fleets))
    shares = starting = now.shares / now.shares.sum()
    for prior, fleet in zip(earlier, fleets, strict=True):
        evidence = shares * prior.chances_of(atlas, fleet)
        if evidence.any():
            shares = (1 - GIVEN_BACK) * evidence / evidence.sum() + GIVEN_BACK * starting
    repeat = reputation.chance_of_repeat
    again = np.zeros((atlas.nowhere + 1, 1))
    again[[*fleets[-1], atlas.nowhere]] = 1
    last = counted(rules, atlas, again, np.array([False]), np.array([repeat]))
    return joined(now._replace(shares=shares * (1 - repeat)), last)


def _learnt(rules: Rules, atlas: Atlas, fleets: list[Ints]) -> list[Prior]:
    """The learnt habits as they stood before each fleet, and after the last."""
    used = np.zeros((len(fleets), atlas.nowhere + 1), np.float32)  # [game, place]
    for game, fleet in enumerate(fleets):
        used[game, fleet] = 1
    cells, places = _favourite_cells(rules, atlas, used), _favourite_places(atlas, used)
    weights = np.stack([cells, cells, places], axis=1).reshape(-1, atlas.nowhere + 1).T
    weights[atlas.nowhere] = 1
    apart, shares = (np.tile(each, len(cells)) for each in (LEARNT_APART, LEARNT_SHARES))
    every = counted(rules, atlas, weights, apart, shares)
    return [every.only(habits) for habits in np.split(np.arange(len(apart)), len(cells))]


def _so_far(games: int, recency: float) -> Floats:
    """[stage, game]: what each game counts for, before the first game and after each."""
    age = np.arange(games + 1)[:, None] - 1 - np.arange(games)
    return np.where(age >= 0, recency ** np.abs(age), 0).astype(np.float32)


def _favourite_cells(rules: Rules, atlas: Atlas, used: Floats) -> Floats:
    """[stage, place]"""
    counts = _so_far(len(used), RECENCY)
    ships = np.array([rules.sizes.count(size) for size in atlas.sizes])
    per_place = atlas.place_to_kind @ (ships / atlas.place_to_kind.sum(axis=0))
    usual = per_place @ atlas.place_to_cells + 1e-9  # [cell]: its chance of a ship, roughly
    seen = counts @ used @ atlas.place_to_cells + UNIFORM_GAMES * usual
    expected = (counts.sum(axis=1, keepdims=True) + UNIFORM_GAMES) * usual
    logs = np.log(seen / expected) @ atlas.cell_to_places
    weights = np.exp(logs * np.array(atlas.sizes)[atlas.kind_of] ** -CELL_POWER)
    return _over_the_mean(atlas, weights)


def _favourite_places(atlas: Atlas, used: Floats) -> Floats:
    """[stage, place]"""
    seen = _so_far(len(used), PLACE_RECENCY) @ used + 1e-9
    return SHIP_REUSED * _over_the_mean(atlas, seen) + 1 - SHIP_REUSED


def _over_the_mean(atlas: Atlas, weights: Floats) -> Floats:
    """Scaled so that each kind's mean is 1."""
    means = weights @ atlas.place_to_kind / atlas.place_to_kind.sum(axis=0)
    return np.asarray(weights / means[:, atlas.kind_of])
