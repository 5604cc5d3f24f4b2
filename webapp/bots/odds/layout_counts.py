"""Estimates where the whole fleet lies, given the explanations of the hits.

The ships that an explanation leaves unplaced are counted as if independent. The count is then
corrected for how often each pair would clash. With at most one unplaced ship, the count is exact.

The formula, for one habit. r is a row of the table, p and q are places, and j and k are kinds:

    w(p)       the habit's weight for a place; 1 everywhere for uniform hiding
    W(r)       the row's own weight: w of each ship that it places, times the rows it stands for
    n(r, k)    how many ships of kind k it leaves unplaced

1. An unplaced ship's open places have total weight A. Without clashes, a row would have N layouts:

       A(r, k) = Σ w(p), over the places p of kind k that r leaves open
       N(r)    = W(r) × Π_k A(r, k) ^ n(r, k)

2. So a row's chance, and the expected number of unplaced ships at a place p of kind k, are:

       P(r) = N(r) / Σ N
       E(p) = w(p) × Σ P(r) × n(r, k) / A(r, k), over the rows r that leave p open

3. Let e be E scaled to sum to 1 within each kind: where one such ship lies. The chance that a
   ship of kind j does not clash with a ship at p, or with a ship of kind k, is:

       C(j, p) = Σ e(q), over the places q of kind j that are compatible with p
       C(j, k) = Σ e(p) × C(j, p), over the places p of kind k

4. Treat the pairs' clashes as independent. A row has m(r, j, k) ordered pairs of unplaced ships,
   which counts each pair twice. Correct N, and then do step 2 again:

       m(r, j, k) = n(r, j) × (n(r, k) - [j = k])
       N(r)      ×= Π_jk C(j, k) ^ (m(r, j, k) / 2)

5. A ship is less likely where the others would be in its way. One of kind k has on average
   o(k, j) others of kind j. Correct E, and scale it so that each kind keeps its total:

       o(k, j) = Σ_r P(r) × m(r, k, j) / Σ_r P(r) × n(r, k)
       E(p)   ×= Π_j C(j, p) ^ o(k, j)

The chance of a hit in a cell is Σ P(r) over the rows that cover it, plus Σ E(p) over the places
that cover it. The code does this for all the habits at once.
"""

from typing import NamedTuple

import numpy as np

from webapp.bots.odds.arrays import Floats
from webapp.bots.odds.atlas import Atlas
from webapp.bots.odds.explanations import STEP_WORK, TABLE_ENTRIES_PER_WORK, Explanations
from webapp.rules.search.budget import Budget

TINY = 1e-300  # Added to a divisor, so that 0 / 0 gives 0.
# C is only an average over the rows, so it must not rule a place out.
LEAST_CLEARANCE = 1e-4


class ChancesByHabit(NamedTuple):
    layouts: Floats  # [habit]: Σ N, the weighted number of layouts that fit
    placed_by_cell: Floats  # [habit, cell]: the chance that a placed ship covers the cell
    unplaced_by_place: Floats  # [habit, place]: E, the chance that an unplaced ship lies there
    by_row: Floats  # [habit, row]: P, which is 0 if an unplaced ship has nowhere to go


def count_layouts(table: Explanations, budget: Budget) -> ChancesByHabit:
    """Applies the formula at the top of this module.

    Two ships of two cells on a board of five have 4 × 4 pairs of places, and 6 pairs do not clash:

    >>> from webapp.bots.odds.explanations import explain, uniform_weights
    >>> from webapp.rules.ruleset import Rules, Ship
    >>> from webapp.rules.view import View
    >>> view, atlas = View(Rules(5, 1, (Ship("a", 2), Ship("b", 2)))), Atlas(5, 1, (2,))
    >>> table = explain(view, atlas, uniform_weights(atlas), 100, Budget())
    >>> counted = count_layouts(table, Budget())
    >>> counted.layouts.round(2).tolist()
    [6.0]
    >>> counted.unplaced_by_place[0, : atlas.nowhere].round(2).tolist()
    [0.67, 0.33, 0.33, 0.67]
    """
    atlas, place_weights, unplaced = table.atlas, table.place_weights, table.unplaced
    budget.spend(3 * STEP_WORK + 2 * table.open_places.size // TABLE_ENTRIES_PER_WORK)
    open_weight, layouts = as_if_independent(table)
    ships_per_weight = unplaced / np.maximum(open_weight, 1e-6)

    def expected_ships(layouts: Floats) -> Floats:
        """Step 2: returns E, as [habit, place]."""
        per_open_place = _row_chances(layouts)[:, :, None] * ships_per_weight
        summed = np.zeros(place_weights.T.shape, np.float32)
        for kind, (span, open_places) in enumerate(table.open_by_kind):
            summed[:, span] = per_open_place[:, :, kind].astype(np.float32) @ open_places
        return summed * place_weights.T

    expected = expected_ships(layouts)
    if unplaced.sum(axis=1).max() > 1:
        clear_of_place, clear_of_kind = _clearance(table, expected)
        # Step 4. `pairs` is m, as [row, pair of kinds].
        pairs = unplaced[:, :, None] * (unplaced[:, None, :] - np.eye(len(atlas.sizes)))
        pairs = pairs.reshape(len(table), -1)
        layouts = layouts * np.exp(np.log(clear_of_kind) @ pairs.T / 2)
        if len(table) > 1:  # A single row's chance is still 1.
            expected = expected_ships(layouts)
        expected = _avoiding_others(atlas, expected, clear_of_place, _row_chances(layouts) @ pairs)
    by_row = _row_chances(layouts)
    placed = by_row.astype(np.float32) @ table.covered_cells.astype(np.float32)
    return ChancesByHabit(layouts.sum(axis=1), placed, expected, by_row)


def as_if_independent(table: Explanations) -> tuple[Floats, Floats]:
    """Step 1: returns A, as [habit, row, kind], and N, as [habit, row]."""
    by_kind = [open_places @ table.place_weights[span] for span, open_places in table.open_by_kind]
    open_weight = np.stack(by_kind, axis=1).transpose(2, 0, 1).astype(float)
    return open_weight, table.row_weights.T * (open_weight**table.unplaced).prod(axis=2)


def _row_chances(layouts: Floats) -> Floats:
    """Returns P, as [habit, row]."""
    return np.asarray(layouts / (layouts.sum(axis=1, keepdims=True) + TINY))


def _clearance(table: Explanations, expected: Floats) -> tuple[Floats, Floats]:
    """Step 3: returns C(j, p) as [habit, kind, place], and C(j, k) as [habit, pair of kinds]."""
    atlas = table.atlas
    compatible = atlas.compatibility(table.no_touch)
    ships = expected @ atlas.place_to_kind  # [habit, kind]
    one_ship = expected / np.maximum(ships, 1e-20)[:, atlas.kind_of]  # e
    of_place = np.zeros((*ships.shape, atlas.nowhere + 1), np.float32)
    for kind, span in enumerate(atlas.kind_spans):
        live = span.start + np.flatnonzero(one_ship[:, span].any(axis=0))  # Skip closed places.
        of_place[:, kind] = one_ship[:, live] @ compatible[live].astype(np.float32)
    of_kind = ((of_place * one_ship[:, None, :]) @ atlas.place_to_kind).reshape(len(ships), -1)
    return np.maximum(of_place, LEAST_CLEARANCE), np.maximum(of_kind, LEAST_CLEARANCE)


def _avoiding_others(atlas: Atlas, expected: Floats, clear: Floats, mean_pairs: Floats) -> Floats:
    """Step 5: returns E, corrected for the other ships being in the way. `clear` is C(j, p)."""
    ships = expected @ atlas.place_to_kind  # [habit, kind]
    others = mean_pairs.reshape(*ships.shape, -1) / np.maximum(ships, 1e-20)[:, :, None]  # o
    log_factors = others.astype(np.float32) @ np.log(clear)  # [habit, kind, place]
    moved = np.zeros(expected.shape)
    for kind, span in enumerate(atlas.kind_spans):
        weights = expected[:, span] * np.exp(log_factors[:, kind, span], dtype=float)
        moved[:, span] = weights * (ships[:, kind] / (weights.sum(axis=1) + TINY))[:, None]
    return moved
