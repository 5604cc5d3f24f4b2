"""From the explanations of the hits to where the whole fleet is likely to lie.

The ships that an explanation leaves unplaced are counted as independent, and then corrected
for how often each pair of them would clash. With at most one of them, that is exact.
"""

from typing import NamedTuple

import numpy as np

from webapp.bots.arrays import Flags, Floats
from webapp.bots.explanations import STEP_WORK, TABLE_ENTRIES_PER_WORK, Explanations
from webapp.rules.budget import Budget

TINY = 1e-300
# The pair correction is an average over the rows, so it may not rule a place out.
LEAST_ROOM = 1e-4


class Belief(NamedTuple):
    layouts: Floats  # [habit]: how many layouts fit, each weighted by the habit's liking
    placed: Floats  # [habit, cell]: the chance that a ship placed in the table covers it
    unplaced: Floats  # [habit, place]: the chance that one of the other ships lies there
    possible: Flags  # [row]: every unplaced ship has somewhere to go


def weigh(table: Explanations, budget: Budget) -> Belief:
    atlas, liking, left = table.atlas, table.liking, table.left
    budget.spend(3 * STEP_WORK + 2 * table.room.size // TABLE_ENTRIES_PER_WORK)
    room = table.room.astype(np.float32)
    # [habit, row, kind]: the places open to one ship
    open_places = np.stack([room[:, kind] @ liking[kind] for kind in atlas.of_kind], axis=1)
    open_places = open_places.transpose(2, 0, 1).astype(float)
    weight = table.weight.T * (open_places**left).prod(axis=2)
    per_place = left / np.maximum(open_places, 1e-6)

    def unplaced(weight: Floats) -> Floats:
        share = _shares(weight)[:, :, None] * per_place
        expected = np.zeros(liking.T.shape, np.float32)
        for number, kind in enumerate(atlas.of_kind):
            expected[:, kind] = share[:, :, number].astype(np.float32) @ room[:, kind]
        return expected * liking.T

    expected = unplaced(weight)
    if left.sum(axis=1).max() > 1:
        # [row, kind, kind]: ordered pairs of unplaced ships
        pairs = left[:, :, None] * (left[:, None, :] - np.eye(len(atlas.sizes)))
        pairs = pairs.reshape(len(table), -1)
        fits, pair_fits = _fit_chances(table, expected)
        weight = weight * np.exp(np.log(pair_fits) @ pairs.T / 2)
        if len(table) > 1:
            expected = unplaced(weight)
        expected = _make_room(table, expected, fits, _shares(weight) @ pairs)
    placed = _shares(weight).astype(np.float32) @ table.covered.astype(np.float32)
    return Belief(weight.sum(axis=1), placed, expected, weight.any(axis=0))


def _shares(weight: Floats) -> Floats:
    return np.asarray(weight / (weight.sum(axis=1, keepdims=True) + TINY))


def _fit_chances(table: Explanations, expected: Floats) -> tuple[Floats, Floats]:
    """The chance that a ship of each kind leaves room for another ship.

    First for one at each place, as [habit, kind, place]; then for one of each kind,
    as [habit, pair of kinds].
    """
    atlas = table.atlas
    compatible = atlas.compatible(table.no_touch)[1]
    ships = expected @ atlas.is_kind
    one_ship = expected / np.maximum(ships, 1e-20)[:, atlas.kind]
    fits = np.zeros((*ships.shape, atlas.nowhere + 1), np.float32)
    for number, kind in enumerate(atlas.of_kind):
        if ships[:, number].any():
            fits[:, number] = one_ship[:, kind] @ compatible[kind]
    pair_fits = (fits * one_ship[:, None, :]) @ atlas.is_kind
    return np.maximum(fits, LEAST_ROOM), np.maximum(pair_fits, LEAST_ROOM).reshape(len(ships), -1)


def _make_room(table: Explanations, expected: Floats, fits: Floats, pairs: Floats) -> Floats:
    """Move each kind's chances away from the places that the other ships want."""
    atlas = table.atlas
    ships = expected @ atlas.is_kind
    others = pairs.reshape(*ships.shape, -1) / np.maximum(ships, 1e-20)[:, :, None]
    exponents = others.astype(np.float32) @ np.log(fits)
    own_kind = exponents[:, atlas.kind, np.arange(atlas.nowhere + 1)]
    moved = expected * np.exp(own_kind.astype(float))
    return np.asarray(moved * (ships / (moved @ atlas.is_kind + TINY))[:, atlas.kind])
