"""Lists the ways that ships can explain the hits, as the rows of a table.

A row is a partial layout: a place for every ship that has been hit. A single guess goes wrong when
ships touch, so the table keeps all rows, or an unbiased sample if there are too many.

The table grows by one ship at a time. Each step has a list of places, called *choices*, and a
number of *copies* for each [row, choice]: 0 if the ship cannot lie there, and 2 if either of two
ships of the same size could lie there.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from webapp.bots.odds.arrays import Flags, Floats, Ints, flags
from webapp.bots.odds.atlas import Atlas
from webapp.rules.grid import bits
from webapp.rules.search.budget import Budget
from webapp.rules.search.deduction import afloat_places, named_places
from webapp.rules.view import View

# When sampling, a row's importance is multiplied by this for each hit that it does not explain.
UNEXPLAINED_HIT = 0.15
# The cost of a step in the budget's units: a fixed part, and a part that grows with the table.
STEP_WORK = 120
TABLE_ENTRIES_PER_WORK = 400


@dataclass(frozen=True)
class Explanations:
    """The table. A row does not store its ships' places, only the facts that follow from them."""

    atlas: Atlas
    no_touch: bool
    place_weights: Floats  # [place, habit]: how much a hider with that habit favours the place
    open_places: Flags  # [row, place]: another ship could still lie there
    covered_cells: Flags  # [row, cell]: one of the row's ships lies there
    unplaced: Floats  # [row, kind]: how many of the unnamed ships are not placed yet
    row_weights: Floats  # [row, habit]: its places' weights, times the rows that it stands for
    complete: bool = True  # False if sampling has dropped any row.

    def __len__(self) -> int:
        return len(self.open_places)

    @cached_property
    def open_by_kind(self) -> list[tuple[slice, Floats]]:
        """Returns each kind's columns of `open_places`, as 0 and 1 for matrix products."""
        spans = self.atlas.kind_spans
        return [(span, self.open_places[:, span].astype(np.float32)) for span in spans]

    def with_ship(
        self, rows: Ints, places: Ints, copies: Floats, budget: Budget, *, named: bool = False
    ) -> Explanations:
        """Returns a table of these `rows`, each with one more ship at its entry of `places`."""
        atlas = self.atlas
        budget.spend(STEP_WORK + len(rows) * atlas.nowhere // TABLE_ENTRIES_PER_WORK)
        unplaced, open_places = self.unplaced[rows], self.open_places[rows]
        open_places &= atlas.compatibility(self.no_touch)[places]
        return replace(
            self,
            open_places=open_places,
            covered_cells=self.covered_cells[rows] | atlas.cell_flags[places],
            unplaced=unplaced if named else unplaced - atlas.place_to_kind[places],
            row_weights=self.row_weights[rows] * self.place_weights[places] * copies[:, None],
        )

    def after_each(self, misses: list[int]) -> Explanations:
        """Replaces the one habit with a habit for each mask, which avoids the mask's cells."""
        missed = np.array([flags(self.atlas.grid, mask) for mask in misses], np.float32).T
        return replace(
            self,
            place_weights=self.place_weights * (self.atlas.place_to_cells @ missed == 0),
            row_weights=self.row_weights * (self.covered_cells.astype(np.float32) @ missed == 0),
        )


def uniform_weights(atlas: Atlas) -> Floats:
    """Returns weights as [place, habit], for a single habit that favours no place."""
    return np.ones((atlas.nowhere + 1, 1), np.float32)


def explain(
    view: View, atlas: Atlas, place_weights: Floats, max_rows: int, budget: Budget
) -> Explanations | None:
    """Builds the table. Returns None if no row, or no sampled row, explains the view.

    A hit in the corner is on the ship of two cells or on the ship of three:

    >>> from webapp.rules.cells import Cell
    >>> from webapp.rules.ruleset import Rules, Ship
    >>> from webapp.rules.shots import Outcome, Shot
    >>> rules, atlas = Rules(6, 1, (Ship("a", 2), Ship("b", 3))), Atlas(6, 1, (2, 3))
    >>> view = View(rules).after(Shot(Cell(0, 0), Outcome.HIT))
    >>> table = explain(view, atlas, uniform_weights(atlas), 100, Budget())
    >>> table.covered_cells[:, :6].astype(int).tolist()
    [[1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 0, 0]]
    >>> table.unplaced.tolist()
    [[0.0, 1.0], [1.0, 0.0]]
    """
    rules, grid = view.rules, atlas.grid
    budget.spend(STEP_WORK + 15 * len(view.named))
    # List the possible places of each named ship. Ships with the fewest places go first.
    candidates = sorted(named_places(view).values(), key=len)
    if not all(candidates):
        return None

    # Start with one row, which holds the named ships that have only one place.
    settled = [places[0] for places in candidates if len(places) == 1]
    settled_weights = place_weights[[atlas.number_of[place] for place in settled]]
    free = grid.everywhere & ~view.missed & ~rules.claim(sum(settled))
    unnamed_sizes = [size for ship, size in enumerate(rules.sizes) if ship not in view.named]
    table = Explanations(
        atlas,
        rules.no_touch,
        place_weights,
        open_places=atlas.places_within(free)[None],
        covered_cells=flags(grid, sum(settled))[None],
        unplaced=np.array([[float(unnamed_sizes.count(size)) for size in atlas.sizes]]),
        row_weights=settled_weights.prod(axis=0, dtype=float)[None],
    )
    sampler = _Sampler(view, table, max_rows, budget)

    # Add the other named ships.
    for places in candidates[len(settled) :]:
        choices = np.array([atlas.number_of[place] for place in places])
        table = sampler.grow(table, choices, table.open_places[:, choices] * 1.0, named=True)

    # Add an unnamed ship for each hit that is not covered yet.
    for hit in bits(view.hit & ~sum(settled)):
        if table.covered_cells[:, hit].all():
            continue
        through_hit = [
            atlas.number_of[place]
            for size in set(unnamed_sizes)
            for place in afloat_places(view, hit, size, free)
        ]
        choices = np.array([*through_hit, atlas.nowhere])
        # Any unplaced ship of this size could lie there, so the place counts once for each.
        copies = table.open_places[:, choices] * table.unplaced[:, atlas.kind_of[choices]]
        copies[:, -1] = table.covered_cells[:, hit]  # A row that covers the hit adds no ship.
        table = sampler.grow(table, choices, copies)
    return table if len(table) else None


def place_the_rest(table: Explanations, max_rows: int, budget: Budget) -> Explanations:
    """Adds the unhit ships to the table, longest first, while the table stays small.

    The last ship is left out, because one ship's places can be counted without listing them.
    """
    atlas = table.atlas
    while len(table) and (has_several := table.unplaced.sum(axis=1) > 1).any():
        kind = np.flatnonzero(table.unplaced[has_several].any(axis=0))[-1]
        takes_one = has_several & (table.unplaced[:, kind] > 0)
        choices = np.r_[atlas.kind_spans[kind], atlas.nowhere]
        allowed = table.open_places[:, choices] & takes_one[:, None]
        allowed[:, -1] = ~takes_one
        if np.count_nonzero(allowed) > max_rows:
            break
        rows, chosen = np.nonzero(allowed)
        table = table.with_ship(rows, choices[chosen], np.ones(len(rows)), budget)
    return table


class _Sampler:
    """Adds one ship to a table, and limits the table to `max_rows` by importance sampling."""

    def __init__(self, view: View, start: Explanations, max_rows: int, budget: Budget) -> None:
        self.max_rows = max_rows
        self.budget = budget
        self.hits = np.flatnonzero(flags(view.rules.grid, view.hit))
        self.places_per_kind = 1 + start.open_places[0] @ start.atlas.place_to_kind

    def grow(
        self, table: Explanations, choices: Ints, copies: Floats, *, named: bool = False
    ) -> Explanations:
        rows, chosen = np.nonzero(copies)
        places, copies = choices[chosen], copies[rows, chosen]
        if len(rows) > self.max_rows:
            self.budget.spend(STEP_WORK + len(rows) // 5)
            importance = self._importance(table, choices, named)[rows, chosen] * copies
            kept, chance = sample(importance, self.max_rows)
            # A row that had one chance in four of being kept now stands for four.
            rows, places, copies = rows[kept], places[kept], copies[kept] / chance
            table = replace(table, complete=False)
        return table.with_ship(rows, places, copies, self.budget, named=named)

    def _importance(self, table: Explanations, choices: Ints, named: bool) -> Floats:
        """Estimates the share of all layouts that each [row, choice] leads to.

        The share grows with the hits explained, and with the places of each unplaced ship.
        """
        atlas = table.atlas
        log_places, log_per_hit = np.log(self.places_per_kind), -np.log(UNEXPLAINED_HIT)
        row_hits = table.covered_cells[:, self.hits].sum(axis=1)
        log_row = table.unplaced @ log_places + log_per_hit * row_hits
        log_choice = log_per_hit * atlas.cell_flags[choices][:, self.hits].sum(axis=1)
        if not named:
            log_choice -= atlas.place_to_kind[choices] @ log_places
        of_row = np.exp(log_row - log_row.max()) * table.row_weights.max(axis=1)
        return np.asarray(np.outer(of_row, np.exp(log_choice - log_choice.max())) + 1e-300)


def sample(importance: Floats, count: int) -> tuple[Ints, Floats]:
    """Picks about `count` entries by importance. Returns them, and each one's chance to be picked.

    Divide a kept entry's weight by its chance, so that it also stands for the dropped entries.
    A poor guess at `importance` then makes sums noisier, but does not bias them. The picks are
    evenly spaced, not random, so that a position always shows the same chances.

    >>> kept, chance = sample(np.array([4.0, 1, 1, 1, 1]), 2)
    >>> kept.tolist(), chance.tolist()
    ([0, 2], [1.0, 0.25])
    """
    chance = np.minimum(1, importance * (count / importance.sum()))
    for _ in range(3):  # Entries that are sure to be picked leave picks for the rest.
        chance = np.minimum(1, chance * (count / chance.sum()))
    # Add up the chances in order, and keep an entry each time the rounded sum goes up by one.
    kept = np.flatnonzero(np.diff(np.floor(chance.cumsum() + 0.5), prepend=0))
    return kept, chance[kept]
