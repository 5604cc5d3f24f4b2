"""Compares the grid's bit operations with plain rows and columns."""

from random import Random

import pytest

from webapp.rules.cells import Cell
from webapp.rules.grid import Grid, bits

GRIDS = [Grid(5, 4), Grid(1, 5), Grid(5, 1)]
pytestmark = pytest.mark.parametrize("grid", GRIDS, ids=lambda grid: f"{grid.width}x{grid.height}")


def some_masks(grid):
    return [Random(seed).getrandbits(32) & grid.everywhere for seed in range(20)]


@pytest.mark.parametrize("size", [1, 2, 3])
def test_a_mask_of_starts_stands_for_its_places(grid, size):
    for step in grid.steps(size):
        starts = grid.starts(grid.everywhere, size, step)
        for start in bits(starts):
            place = grid.line(start, size, step)
            assert (grid.placement(place).direction == "across") == (step == grid.across)
            assert grid.covered_from(1 << start, size, step) == place
            for index in bits(grid.everywhere):
                through = grid.starts_through(index, size, step)
                end_to_end = grid.starts_end_to_end(1 << index, size, step)
                assert (start in bits(through)) == (index in bits(place))
                assert (start in bits(end_to_end)) == (index in (start - step, start + size * step))


def test_a_line_is_continued_at_both_ends_and_never_into_the_next_row(grid):
    for mask in some_masks(grid):
        cells = set(grid.cells(mask))
        expected = [
            Cell(row, col)
            for row, col in grid.cells(grid.everywhere)
            if any(
                {(row + down, col + across), (row + 2 * down, col + 2 * across)} <= cells
                for down, across in ((0, 1), (0, -1), (1, 0), (-1, 0))
            )
        ]
        assert grid.cells(grid.in_line_with(mask)) == expected


def test_a_random_place_may_be_any_place_and_nothing_else(grid):
    rng = Random(0)
    assert {grid.random_place(3, rng) for _ in range(300)} == set(grid.places(3, grid.everywhere))
