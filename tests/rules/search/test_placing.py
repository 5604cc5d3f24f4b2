from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given

from tests.helpers.boards import all_cells, any_rules, clash, drawn, every_layout, fleet, seeds
from webapp.rules.cells import Direction, Placement, parse_cell
from webapp.rules.errors import NoLayoutFoundError, NoRoomError
from webapp.rules.layouts import layout_faults
from webapp.rules.ruleset import CLASSIC, RUSSIAN, Rules
from webapp.rules.search.budget import Budget
from webapp.rules.search.packing import pack
from webapp.rules.search.placing import random_layout, rearranged


def at(cell, direction, size):
    return Placement(parse_cell(cell), Direction(direction), size)


def assert_legal(rules, layout):
    ships = [placement.cells for placement in layout]
    assert tuple(map(len, ships)) == rules.sizes
    assert {cell for ship in ships for cell in ship} <= set(all_cells(rules))
    assert not any(clash(*pair, rules.no_touch) for pair in combinations(ships, 2))


@pytest.mark.parametrize(
    ("cruiser", "no_touch", "fault"),
    [
        (at("B4", "down", 3), False, "Cruiser overlaps Carrier at C4."),
        (at("D6", "down", 3), True, "Cruiser touches Carrier at C5."),
        (at("A9", "across", 3), False, "Cruiser runs off the board, which ends at J10."),
        (at("K1", "across", 3), False, "Cruiser starts off the board, which ends at J10."),
        (at("D5", "down", 3), False, None),
    ],
)
def test_a_badly_placed_ship_is_explained(cruiser, no_touch, fault):
    faults = layout_faults(Rules(no_touch=no_touch), {0: at("C1", "across", 5), 2: cruiser})
    assert faults == ({2: fault} if fault else {})


@given(any_rules(side=4, ships=3), seeds)
def test_there_is_a_layout_exactly_when_brute_force_finds_one(rules, seed):
    found = pack(rules, rules.sizes, rules.grid.everywhere, Random(seed), Budget())
    assert (found is not None) == bool(every_layout(rules))
    if found:
        assert_legal(rules, [rules.grid.placement(place) for place in found])
        assert_legal(rules, random_layout(rules, Random(seed)))
    else:
        with pytest.raises(NoRoomError):
            random_layout(rules, Random(seed))


def test_every_layout_is_equally_likely():
    # On 6×1, retrying only the second ship would draw some layouts twice as often as others.
    rules, rng = Rules(6, 1, fleet(3, 2)), Random(1)
    counts = Counter(random_layout(rules, rng) for _ in range(6000))
    assert len(counts) == len(every_layout(rules)) == 6
    assert all(900 < count < 1100 for count in counts.values())


@pytest.mark.parametrize(
    "rules",
    [
        Rules(5, 5),
        Rules(17, 1),
        Rules(1, 17),
        RUSSIAN,
        Rules(7, 7, RUSSIAN.ships, no_touch=True),
        Rules(10, 10, fleet(7, 3, 6, 4, 5, 5, 8, 2, 9, 1, 10, 4, 4, 2, 3, 3, 4, 7, 3, 6, 4)),
        Rules(26, 26, fleet(*[10] * 26), no_touch=True),
    ],
)
def test_tight_boards_are_filled(rules):
    assert_legal(rules, random_layout(rules, Random(3)))


def test_random_ships_fit_around_fixed_ones():
    fixed = {4: at("C1", "across", 2), 0: at("A1", "across", 5)}
    layout = random_layout(Rules(5, 5), Random(0), fixed)
    assert_legal(Rules(5, 5), layout)
    assert (layout[4], layout[0]) == (fixed[4], fixed[0])


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (Rules(4, 4), "Carrier is 5 squares long"),
        (Rules(8, 2), "need 17 squares"),
        (Rules(5, 5, no_touch=True), "too small to keep these ships from touching"),
        (Rules(6, 6, no_touch=True), "no way to fit Carrier"),
    ],
)
def test_a_fleet_that_cannot_fit_is_refused_with_the_reason(rules, reason):
    with pytest.raises(NoRoomError, match=reason):
        random_layout(rules, Random(0))


def test_a_search_that_runs_out_of_budget_says_that_no_layout_was_found():
    with pytest.raises(NoLayoutFoundError, match="Try a larger board"):
        random_layout(Rules(15, 15, fleet(*[10] * 22)), Random(0))


def test_a_known_layout_can_always_be_rearranged():
    for rules, layout in (drawn("aab ccb ddd"), (CLASSIC, random_layout(CLASSIC, Random(0)))):
        others = {rearranged(rules, layout, Random(seed)) for seed in range(8)}
        assert len(others) > 1
        for each in others:
            assert_legal(rules, each)
