"""The ways that ships can explain the hits, listed as rows of a table.

A row is a partial layout: a place for every ship that has been hit. Guessing one row goes
wrong when ships touch, so all are kept, or a fair sample when there are too many.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from webapp.bots.arrays import Flags, Floats, Ints, flags
from webapp.bots.atlas import Atlas
from webapp.rules.budget import Budget
from webapp.rules.deduction import afloat_places, named_places
from webapp.rules.grid import bits
from webapp.rules.view import View

# When sampling, roughly how much less promising a row is for each hit it has yet to explain.
UNEXPLAINED_HIT = 0.15
STEP_WORK = 120
TABLE_ENTRIES_PER_WORK = 400


@dataclass(frozen=True)
class Explanations:
    atlas: Atlas
    no_touch: bool
    liking: Floats  # [place, habit]: how much a hider with that habit likes the place
    room: Flags  # [row, place]: another ship could still lie there
    covered: Flags  # [row, cell]
    left: Floats  # [row, kind]: how many ships are not placed
    weight: Floats  # [row, habit]
    complete: bool = True  # No row was dropped by sampling.

    def __len__(self) -> int:
        return len(self.room)

    def grown(
        self, rows: Ints, places: Ints, times: Floats, budget: Budget, *, named: bool = False
    ) -> Explanations:
        """Each of `rows` with one more ship, at its entry of `places`."""
        atlas = self.atlas
        budget.spend(STEP_WORK + len(rows) * atlas.nowhere // TABLE_ENTRIES_PER_WORK)
        return replace(
            self,
            room=self.room[rows] & atlas.compatible(self.no_touch)[0][places],
            covered=self.covered[rows] | atlas.covers[places],
            left=self.left[rows] if named else self.left[rows] - atlas.is_kind[places],
            weight=self.weight[rows] * self.liking[places] * times[:, None],
        )


def explain(
    view: View, atlas: Atlas, liking: Floats, max_rows: int, budget: Budget
) -> Explanations | None:
    """None if nothing explains the view, or nothing in the sample does."""
    rules, grid = view.rules, atlas.grid
    budget.spend(STEP_WORK + 15 * len(view.named))
    candidates = sorted(named_places(view).values(), key=len)
    if not all(candidates):
        return None
    settled = [places[0] for places in candidates if len(places) == 1]
    free = grid.everywhere & ~view.missed & ~rules.claim(sum(settled))
    unnamed = [size for ship, size in enumerate(rules.sizes) if ship not in view.named]
    table = Explanations(
        atlas,
        rules.no_touch,
        liking,
        room=atlas.within(free)[None],
        covered=flags(grid, sum(settled))[None],
        left=np.array([[float(unnamed.count(size)) for size in atlas.sizes]]),
        weight=liking[[atlas.number[place] for place in settled]].prod(axis=0, dtype=float)[None],
    )
    sampler = _Sampler(view, table, max_rows, budget)
    for places in candidates[len(settled) :]:
        numbers = np.array([atlas.number[place] for place in places])
        table = sampler.grow(table, numbers, table.room[:, numbers] * 1.0, named=True)
    for hit in bits(view.hit & ~sum(settled)):
        if table.covered[:, hit].all():
            continue
        through = [
            atlas.number[place]
            for size in set(unnamed)
            for place in afloat_places(view, hit, size, free)
        ]
        numbers = np.array([*through, atlas.nowhere])
        # Any of the ships of a size may be the one, so the place counts that many times.
        ways = table.room[:, numbers] * table.left[:, atlas.kind[numbers]]
        ways[:, -1] = table.covered[:, hit]
        table = sampler.grow(table, numbers, ways)
    return table if len(table) else None


def place_the_rest(table: Explanations, max_rows: int, budget: Budget) -> Explanations:
    """List the unhit ships too, longest first, while the table stays small.

    The last ship is left out: one ship's places can be counted without listing them.
    """
    atlas = table.atlas
    while len(table) and (several := table.left.sum(axis=1) > 1).any():
        kind = np.flatnonzero(table.left[several].any(axis=0))[-1]
        placing = several & (table.left[:, kind] > 0)
        numbers = np.r_[atlas.of_kind[kind], atlas.nowhere]
        ways = table.room[:, numbers] & placing[:, None]
        ways[:, -1] = ~placing
        if np.count_nonzero(ways) > max_rows:
            break
        rows, choices = np.nonzero(ways)
        table = table.grown(rows, numbers[choices], np.ones(len(rows)), budget)
    return table


class _Sampler:
    """Grows a table by one ship, and keeps it to `max_rows` without bias."""

    def __init__(self, view: View, start: Explanations, max_rows: int, budget: Budget) -> None:
        self.max_rows = max_rows
        self.budget = budget
        self.hits = np.flatnonzero(flags(view.rules.grid, view.hit))
        self.places_per_kind = 1 + start.room[0] @ start.atlas.is_kind

    def grow(
        self, table: Explanations, numbers: Ints, ways: Floats, *, named: bool = False
    ) -> Explanations:
        rows, choices = np.nonzero(ways)
        places, times = numbers[choices], ways[rows, choices]
        if len(rows) > self.max_rows:
            self.budget.spend(STEP_WORK + len(rows) // 5)
            promise = self._promise(table, numbers, named)[rows, choices] * times
            kept, chance = _sample(promise, self.max_rows)
            rows, places, times = rows[kept], places[kept], times[kept] / chance
            table = replace(table, complete=False)
        return table.grown(rows, places, times, self.budget, named=named)

    def _promise(self, table: Explanations, numbers: Ints, named: bool) -> Floats:
        """A guess at the share of all layouts that each [row, choice] leads to."""
        atlas = table.atlas
        log_places = np.log(self.places_per_kind)
        explained = table.covered[:, self.hits].sum(axis=1)
        of_row = table.left @ log_places - np.log(UNEXPLAINED_HIT) * explained
        of_choice = -np.log(UNEXPLAINED_HIT) * atlas.covers[numbers][:, self.hits].sum(axis=1)
        if not named:
            of_choice -= atlas.is_kind[numbers] @ log_places
        row_promise = np.exp(of_row - of_row.max()) * table.weight.max(axis=1)
        return np.asarray(np.outer(row_promise, np.exp(of_choice - of_choice.max())) + 1e-300)


def _sample(promise: Floats, count: int) -> tuple[Ints, Floats]:
    """About `count` entries, evenly spaced by promise, and the chance each had to be picked."""
    chance = np.minimum(1, promise * (count / promise.sum()))
    for _ in range(3):  # Entries that are sure to be picked leave picks for the rest.
        chance = np.minimum(1, chance * (count / chance.sum()))
    kept = np.flatnonzero(np.diff(np.floor(chance.cumsum() + 0.5), prepend=0))
    return kept, chance[kept]
