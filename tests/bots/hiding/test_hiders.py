from itertools import combinations
from random import Random
from statistics import fmean

import numpy as np
import pytest

from tests.bots.fit_people import CELLS, SHARES, shares_under
from tests.helpers.boards import clash, fleet
from webapp.bots.hiding.hiders import HIDERS, hide_by_habit
from webapp.bots.opponents import human_placement
from webapp.bots.opponents.habits import Habit
from webapp.rules.errors import RuleError
from webapp.rules.layouts import check_layout
from webapp.rules.ruleset import CLASSIC, RUSSIAN, Rules


def on_rim(cell):
    return bool({0, 9} & set(cell))


HABITS = {
    "apart": lambda ships: not any(clash(*pair, True) for pair in combinations(ships, 2)),
    "rim": lambda ships: all(on_rim(cell) for ship in ships for cell in ship),
    "inland": lambda ships: not any(on_rim(cell) for ship in ships for cell in ship),
    "clustered": lambda ships: all(sum(clash(a, b, True) for b in ships) > 1 for a in ships),
    "corners": lambda ships: all((r < 5) != (c < 5) for ship in ships for r, c in ship),
    "diagonal": lambda ships: all(abs(r - c) <= 2 for ship in ships for r, c in ship),
    "stripes": lambda ships: all(row % 2 for ship in ships for row, _ in ship),
    "parallel": lambda ships: len({ship[0].row == ship[1].row for ship in ships}) == 1,
    "half": lambda ships: any(
        len({cell[axis] < 5 for ship in ships for cell in ship}) == 1 for axis in (0, 1)
    ),
}
HABITS["people-apart"] = HABITS["apart"]


@pytest.mark.parametrize("name", HABITS)
def test_each_hider_keeps_its_habit(name):
    for seed in range(20):
        layout = HIDERS[name](CLASSIC, Random(seed))
        check_layout(CLASSIC, layout)
        assert HABITS[name]([placement.cells for placement in layout])


@pytest.mark.parametrize(
    ("name", "table"),
    [("people", human_placement.MAY_TOUCH), ("people-apart", human_placement.APART)],
)
def test_peoples_fleets_fill_the_cells_as_the_real_games_did(name, table):
    weights = np.array([table[row][col] for row, col in map(human_placement.octant, CELLS)])
    fitted = shares_under(weights, name == "people-apart", np.random.default_rng(0))
    assert abs(fitted - SHARES).max() < 0.02
    fleets = [HIDERS[name](CLASSIC, Random(seed)) for seed in range(300)]
    real = sum(share for cell, share in zip(CELLS, SHARES, strict=True) if on_rim(cell))
    on_the_rim = [sum(on_rim(cell) for ship in each for cell in ship.cells) for each in fleets]
    assert fmean(on_the_rim) == pytest.approx(real, abs=0.6)  # Uniform fleets have 2 fewer.
    with pytest.raises(RuleError, match="only the classic fleet"):
        HIDERS[name](RUSSIAN, Random(0))


@pytest.mark.parametrize("name", ["half", "parallel"])
def test_a_hider_uses_all_the_variants_of_its_habit(name):
    layouts = [HIDERS[name](CLASSIC, Random(seed)) for seed in range(20)]
    assert len({ship.direction for layout in layouts for ship in layout}) == 2
    corners = {(ship.start.row < 5, ship.start.col < 5) for layout in layouts for ship in layout}
    assert len(corners) == 4


def test_a_habit_may_prefer_a_place_without_requiring_it():
    rules, rng = Rules(3, 1, fleet(2)), Random(0)
    leftward = Habit(0.1, (lambda _grid, place: 1.5 if place & 1 else 0.5,))
    on_the_left = [hide_by_habit(leftward, rules, rng)[0].start.col == 0 for _ in range(400)]
    assert fmean(on_the_left) == pytest.approx(0.75, abs=0.06)
