from itertools import combinations
from random import Random

import pytest

from tests.support.boards import clash, fleet
from webapp.bots.hiding import HIDERS
from webapp.rules.layouts import check_layout
from webapp.rules.ruleset import CLASSIC, RUSSIAN, Rules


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
