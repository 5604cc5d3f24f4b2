"""The ways that ships can explain the hits, listed as rows of a table.

A row is a partial layout: a place for every ship that has been hit. Guessing one row goes
wrong when ships touch, so all are kept, or a fair sample when there are too many.

The table grows by one ship at a time. Each step offers a list of places, its *choices*, and says
how many *copies* of each [row, choice] there are: none if the ship cannot lie there, and two if
either of two like ships could be the one.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from webapp.bots.odds.arrays import Flags, Floats, Ints, flags
from webapp.bots.odds.atlas import Atlas
from webapp.bots.odds.sampling import sample
from webapp.rules.grid import bits
from webapp.rules.search.budget import Budget
from webapp.rules.search.deduction import afloat_places, named_places
from webapp.rules.view import View

# When sampling, roughly how much less promising a row is for each hit it has yet to explain.
UNEXPLAINED_HIT = 0.15
# What a step costs in the budget's units: a fixed part, and one that grows with the table.
STEP_WORK = 120
TABLE_ENTRIES_PER_WORK = 400


@dataclass(frozen=True)
class Explanations:
    """A row does not record its ships' places, only what follows from them."""

    atlas: Atlas
    no_touch: bool
    place_weights: Floats  # [place, habit]: how much a hider with that habit favours the place
    open_places: Flags  # [row, place]: another ship could still lie there
    covered_cells: Flags  # [row, cell]: one of the row's ships lies there
    unplaced: Floats  # [row, kind]: how many ships are still to place, of those never named
    row_weights: Floats  # [row, habit]: its places' weights, times the rows that it stands for
    complete: bool = True  # No row was dropped by sampling.

    def __len__(self) -> int:
        return len(self.open_places)

    @cached_property
    def open_by_kind(self) -> list[tuple[slice, Floats]]:
        """Each kind's span of `open_places`, as 0 and 1 for matrix products."""
        spans = self.atlas.kind_spans
        return [(span, self.open_places[:, span].astype(np.float32)) for span in spans]

    def with_ship(
        self, rows: Ints, places: Ints, copies: Floats, budget: Budget, *, named: bool = False
    ) -> Explanations:
        """Each of `rows` with one more ship, at its entry of `places`."""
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


def uniform_weights(atlas: Atlas) -> Floats:
    """[place, habit], for a single habit that favours no place."""
    return np.ones((atlas.nowhere + 1, 1), np.float32)


def explain(
    view: View, atlas: Atlas, place_weights: Floats, max_rows: int, budget: Budget
) -> Explanations | None:
    """None if nothing explains the view, or nothing in the sample does.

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
    # For each ship that an answer named, its possible places. The fewest go first.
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

    # Add an unnamed ship for each hit that is still bare.
    for hit in bits(view.hit & ~sum(settled)):
        if table.covered_cells[:, hit].all():
            continue
        through_hit = [
            atlas.number_of[place]
            for size in set(unnamed_sizes)
            for place in afloat_places(view, hit, size, free)
        ]
        choices = np.array([*through_hit, atlas.nowhere])
        # Any of the ships of a size may be the one, so the place counts that many times.
        copies = table.open_places[:, choices] * table.unplaced[:, atlas.kind_of[choices]]
        copies[:, -1] = table.covered_cells[:, hit]  # A row that covers it already adds no ship.
        table = sampler.grow(table, choices, copies)
    return table if len(table) else None


def place_the_rest(table: Explanations, max_rows: int, budget: Budget) -> Explanations:
    """List the unhit ships too, longest first, while the table stays small.

    The last ship is left out: one ship's places can be counted without listing them.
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
    """Grows a table by one ship, and keeps it to `max_rows` without bias."""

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
            promise = self._promise(table, choices, named)[rows, chosen] * copies
            kept, chance = sample(promise, self.max_rows)
            # A row that had one chance in four of being kept now stands for four.
            rows, places, copies = rows[kept], places[kept], copies[kept] / chance
            table = replace(table, complete=False)
        return table.with_ship(rows, places, copies, self.budget, named=named)

    def _promise(self, table: Explanations, choices: Ints, named: bool) -> Floats:
        """[row, choice]: a guess at the share of all layouts that it leads to.

        That grows with the hits explained, and with the places of each ship still unplaced.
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
