from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from tests.support.boards import clash, fleet
from webapp.bots.chances import hit_chances
from webapp.bots.habits import Habit
from webapp.bots.hiding import HIDERS, hide_by_habit, hide_well
from webapp.rules.budget import Budget
from webapp.rules.layouts import check_layout
from webapp.rules.ruleset import CLASSIC, RUSSIAN, Rules
from webapp.rules.view import View


def on_rim(cell):
    return bool({0, 9} & set(cell))


HABITS = {
    "apart": lambda ships: not any(clash(*pair, True) for pair in combinations(ships, 2)),
    "rim": lambda ships: all(on_rim(cell) for ship in ships for cell in ship),
    "inland": lambda ships: not any(on_rim(cell) for ship in ships for cell in ship),
    "clustered": lambda ships: all(sum(clash(a, b, True) for b in ships) > 1 for a in ships),
    "parallel": lambda ships: len({ship[0].row == ship[1].row for ship in ships}) == 1,
    "half": lambda ships: any(
        len({cell[axis] < 5 for ship in ships for cell in ship}) == 1 for axis in (0, 1)
    ),
}


@pytest.mark.parametrize("name", HABITS)
def test_each_hider_keeps_its_habit(name):
    for seed in range(20):
        layout = HIDERS[name](CLASSIC, Random(seed))
        check_layout(CLASSIC, layout)
        assert HABITS[name]([placement.cells for placement in layout])


@pytest.mark.parametrize("rules", [CLASSIC, RUSSIAN, Rules(5, 5), Rules(4, 4, fleet(4, 4, 4, 4))])
def test_the_admiral_hides_any_fleet_and_not_always_the_same_way(rules):
    layouts = {HIDERS["admiral"](rules, Random(seed)) for seed in range(4)}
    assert len(layouts) > 1
    for layout in layouts:
        check_layout(rules, layout)


def test_the_admiral_hides_its_short_ship_where_a_hit_is_least_expected():
    opening = hit_chances(View(CLASSIC), Budget()).cells

    def chance_over_the_destroyer(hider):
        destroyers = [hider(CLASSIC, Random(seed))[-1] for seed in range(100)]
        return fmean(opening[cell] for destroyer in destroyers for cell in destroyer.cells)

    assert chance_over_the_destroyer(hide_well) < 0.9 * chance_over_the_destroyer(HIDERS["uniform"])


@pytest.mark.parametrize("name", ["half", "parallel"])
def test_a_hider_uses_all_the_variants_of_its_habit(name):
    layouts = [HIDERS[name](CLASSIC, Random(seed)) for seed in range(20)]
    assert len({ship.direction for layout in layouts for ship in layout}) == 2
    corners = {(ship.start.row < 5, ship.start.col < 5) for layout in layouts for ship in layout}
    assert len(corners) == 4


def test_a_habit_may_lean_toward_a_place_without_insisting():
    rules, rng = Rules(3, 1, fleet(2)), Random(0)
    leftward = Habit(0.1, (lambda _grid, place: 1.5 if place & 1 else 0.5,))
    on_the_left = [hide_by_habit(leftward, rules, rng)[0].start.col == 0 for _ in range(400)]
    assert fmean(on_the_left) == pytest.approx(0.75, abs=0.06)
