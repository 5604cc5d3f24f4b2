"""Predicts an opponent's next fleet from their past fleets.

Three learnt habits are added to the listed ones: the opponent's favourite cells, the same cells
with no ships touching, and the exact places that they have used. After each fleet, every habit's
share is multiplied by the chance that it predicted for that fleet, so a habit learnt from noise
loses its share. One last habit is to repeat the previous fleet.
"""

import numpy as np

from webapp.bots.odds.arrays import Floats, Ints
from webapp.bots.odds.atlas import Atlas
from webapp.bots.opponents.habits import expected_habits
from webapp.bots.opponents.priors import Prior, joined, make_prior, places_of, prior_of_habits
from webapp.bots.opponents.reputation import RECENCY, Reputation
from webapp.rules.ruleset import Rules

# After each game, this fraction is reset to the starting shares, so that any habit can recover.
RESET_SHARE = 0.02
# The starting shares of the three learnt habits, in the order given above.
LEARNT_SHARES = np.array([0.1, 0.05, 0.02])
LEARNT_APART = np.array([False, True, False])
# Favourite cells are smoothed by adding this many imaginary games of uniform hiding.
UNIFORM_GAMES = 2.0
# A ship's cells are not independent evidence, so their effect is divided by size to this power.
CELL_POWER = 0.35
# In the habit of favourite places, the chance that a ship reuses an earlier place of its size.
SHIP_REUSED = 0.5
PLACE_RECENCY = 0.5


def prior_for(rules: Rules, atlas: Atlas, reputation: Reputation) -> Prior:
    """Returns the habits to expect. Here, three games with a ship on the left predict a fourth:

    >>> from webapp.rules.cells import Cell, Direction, Placement
    >>> from webapp.rules.ruleset import Ship
    >>> rules, atlas = Rules(4, 1, (Ship("Destroyer", 2),)), Atlas(4, 1, (2,))
    >>> fleet = (Placement(Cell(0, 0), Direction.ACROSS, 2),)
    >>> prior = prior_for(rules, atlas, Reputation(fleets=(fleet,) * 3))
    >>> [float(prior.chances_of(atlas, np.array([p])) @ prior.shares) > 0.7 for p in range(3)]
    [True, False, False]
    """
    listed = prior_of_habits(rules, expected_habits(rules, reputation.is_person))
    if not reputation.fleets:
        return listed
    fleets = [places_of(atlas, fleet) for fleet in reputation.fresh_fleets]
    *earlier, now = (joined(listed, learnt) for learnt in _learnt_priors(rules, atlas, fleets))
    shares = starting = now.shares / now.shares.sum()
    for prior, fleet in zip(earlier, fleets, strict=True):
        evidence = shares * prior.chances_of(atlas, fleet)
        if evidence.any():
            shares = (1 - RESET_SHARE) * evidence / evidence.sum() + RESET_SHARE * starting
    repeat = reputation.chance_of_repeat
    again = np.zeros((atlas.nowhere + 1, 1))
    again[[*fleets[-1], atlas.nowhere]] = 1
    last = make_prior(rules, atlas, again, np.array([False]), np.array([repeat]))
    return joined(now._replace(shares=shares * (1 - repeat)), last)


def _learnt_priors(rules: Rules, atlas: Atlas, fleets: list[Ints]) -> list[Prior]:
    """Returns the learnt habits as they were before each fleet, and after the last fleet."""
    used = np.zeros((len(fleets), atlas.nowhere + 1), np.float32)  # [game, place]
    for game, fleet in enumerate(fleets):
        used[game, fleet] = 1
    cells, places = _favourite_cells(rules, atlas, used), _favourite_places(atlas, used)
    weights = np.stack([cells, cells, places], axis=1).reshape(-1, atlas.nowhere + 1).T
    weights[atlas.nowhere] = 1
    apart, shares = (np.tile(each, len(cells)) for each in (LEARNT_APART, LEARNT_SHARES))
    every = make_prior(rules, atlas, weights, apart, shares)
    return [every.only(habits) for habits in np.split(np.arange(len(apart)), len(cells))]


def _game_weights(games: int, recency: float) -> Floats:
    """Returns each game's weight as [stage, game]. Stage n is the time after n games."""
    age = np.arange(games + 1)[:, None] - 1 - np.arange(games)
    return np.where(age >= 0, recency ** np.abs(age), 0).astype(np.float32)


def _favourite_cells(rules: Rules, atlas: Atlas, used: Floats) -> Floats:
    """Returns weights as [stage, place], higher on the cells that were used more than usual."""
    counts = _game_weights(len(used), RECENCY)
    ships = np.array([rules.sizes.count(size) for size in atlas.sizes])
    per_place = atlas.place_to_kind @ (ships / atlas.place_to_kind.sum(axis=0))
    usual = per_place @ atlas.place_to_cells + 1e-9  # [cell]: the rough chance of a ship
    seen = counts @ used @ atlas.place_to_cells + UNIFORM_GAMES * usual
    expected = (counts.sum(axis=1, keepdims=True) + UNIFORM_GAMES) * usual
    logs = np.log(seen / expected) @ atlas.cell_to_places
    weights = np.exp(logs * np.array(atlas.sizes)[atlas.kind_of] ** -CELL_POWER)
    return _normalise(atlas, weights)


def _favourite_places(atlas: Atlas, used: Floats) -> Floats:
    """Returns weights as [stage, place], higher for the places that were used recently."""
    seen = _game_weights(len(used), PLACE_RECENCY) @ used + 1e-9
    return SHIP_REUSED * _normalise(atlas, seen) + 1 - SHIP_REUSED


def _normalise(atlas: Atlas, weights: Floats) -> Floats:
    """Scales the weights so that their mean is 1 for each kind."""
    means = weights @ atlas.place_to_kind / atlas.place_to_kind.sum(axis=0)
    return np.asarray(weights / means[:, atlas.kind_of])
