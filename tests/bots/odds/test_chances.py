from functools import cache
from itertools import pairwise
from statistics import fmean

import pytest

from tests.helpers.boards import (
    every_layout,
    fitting,
    fleet,
    random_views,
    true_chances,
    view_after,
)
from webapp.bots.odds.atlas import atlas_for
from webapp.bots.odds.chances import TABLE_ENTRIES, Method, chances_along, hit_chances
from webapp.bots.odds.explanations import explain, uniform_weights
from webapp.rules.cells import parse_cell
from webapp.rules.ruleset import CLASSIC, Rules, Turn
from webapp.rules.search.budget import Budget
from webapp.rules.view import View

SMALL = [
    Rules(5, 4, fleet(4, 3, 2)),
    Rules(4, 3, fleet(3, 2, 2, 1)),
    Rules(5, 4, fleet(3, 3, 2), name_hits=True),
    Rules(5, 4, fleet(3, 2, 2, 1), no_touch=True),
    Rules(5, 5, fleet(3, 2, 1), no_touch=True, name_hits=True, turn=Turn.AGAIN),
    Rules(9, 1, fleet(3, 2, 2)),
]


@cache
def positions(rules):
    """Returns each view of four games, with its true chances and its number of layouts."""
    layouts, found = every_layout(rules), []
    for seed in range(4):
        fits = layouts
        for view in random_views(rules, seed):
            fits = fitting(view, fits)
            found.append((view, true_chances(view, fits), len(fits)))
    return found


@pytest.mark.parametrize("rules", SMALL)
def test_small_boards_match_brute_force_and_zeros_and_ones_are_exact(rules):
    for view, truth, layouts in positions(rules):
        chances = hit_chances(view, Budget())
        assert (chances.method, chances.layouts) == (Method.EXACT, pytest.approx(layouts))
        for cell, chance in truth.items():
            assert chances.cells[cell] == pytest.approx(chance, abs=1e-5)
            assert (chances.cells[cell] == 0, chances.cells[cell] == 1) == (
                chance == 0,
                chance == 1,
            )


@pytest.mark.parametrize("rules", SMALL)
def test_one_table_gives_the_true_chances_after_each_miss_of_a_run(rules):
    compared = 0
    for (before, _, _), (after, truth, layouts) in pairwise(positions(rules)):
        if after.shots and after.hit == before.hit:
            _, chances = chances_along(before, [after.missed], Budget(), TABLE_ENTRIES)
            assert chances.layouts == pytest.approx(layouts)
            assert {cell: chances.cells[cell] for cell in truth} == pytest.approx(truth, abs=1e-5)
            compared += 1
    assert compared


@pytest.mark.parametrize("rules", SMALL[:4])
def test_an_estimate_is_0_or_1_only_if_that_is_certain(rules):
    methods = set()
    for view, truth, _ in positions(rules):
        for chances in (
            hit_chances(view, Budget(), table_entries=600),
            hit_chances(view, Budget(0)),
        ):
            methods.add(chances.method)
            for cell, chance in truth.items():
                assert 0 < chances.cells[cell] < 1 or chances.cells[cell] == chance
    assert methods >= {Method.CLOSE, Method.ROUGH}


def test_sampled_chances_are_near_brute_force_and_lose_no_layouts():
    max_rows, errors, counted_shares = 20, [], []
    for rules in SMALL[:2]:
        atlas = atlas_for(rules)
        for view, truth, layouts in positions(rules):
            if not explain(view, atlas, uniform_weights(atlas), max_rows, Budget()).complete:
                chances = hit_chances(view, Budget(), max_rows * (atlas.nowhere + 1))
                assert chances.method is Method.CLOSE
                errors += [abs(chances.cells[cell] - chance) for cell, chance in truth.items()]
                counted_shares.append(chances.layouts / layouts)
    assert len(counted_shares) >= 10
    assert fmean(errors) < 0.04
    assert fmean(counted_shares) == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize(("side", "layouts"), [(5, 9_024), (6, 53_624)])
def test_known_counts(side, layouts):
    assert hit_chances(View(Rules(side, side, fleet(4, 3, 2))), Budget()).layouts == layouts


def test_the_classic_opening_is_close_to_the_known_values():
    chances = hit_chances(View(CLASSIC), Budget())
    assert chances.cells[0, 0] == pytest.approx(0.0800, abs=0.001)
    assert chances.cells[4, 4] == pytest.approx(0.2136, abs=0.001)
    assert chances.cells.sum() == pytest.approx(17)
    assert chances.layouts == pytest.approx(30_093_975_536, rel=0.05)


def test_a_sinking_says_that_the_other_cells_were_hit_before_it():
    # A4 was hit after a sank at A3, so a lies at A2 and A3, and b must go on to the right.
    chances = hit_chances(view_after(".aabbb.", "A2 A3 A4"), Budget()).cells
    assert chances.tolist() == [[0, 0, 0, 0, 1, 1, 0]]


def test_a_large_board_gets_a_rough_estimate_that_still_follows_the_hits():
    picture = " ".join(["." * 26] * 12 + ["." * 10 + "aaaa" + "." * 10 + "bb"] + ["." * 26] * 13)
    chances = hit_chances(view_after(picture, "M12 M13"), Budget())
    assert chances.method is Method.ROUGH
    assert chances.cells[parse_cell("M11")] == pytest.approx(2 / 3, abs=0.05)
    assert chances.cells[0, 0] < 0.01
