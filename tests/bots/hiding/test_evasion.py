from random import Random
from statistics import fmean

import pytest

from tests.helpers.boards import fleet, view_after
from webapp.bots.hiding.evasion import hide_from, hunt_of
from webapp.bots.odds.counting import opening_counts
from webapp.contest.arena import GamePlan, MatchPlan, play_match
from webapp.rules.cells import Cell, format_cell
from webapp.rules.layouts import check_layout
from webapp.rules.ruleset import CLASSIC, RUSSIAN, Rules
from webapp.rules.search.placing import random_layout


def hidden(hunts, rules=CLASSIC, count=40):
    rngs = map(Random, range(count))
    return [hide_from(hunts, rules, random_layout(rules, rng), rng) for rng in rngs]


def test_a_hunt_is_the_shots_fired_while_no_ship_is_damaged():
    view = view_after("aa.. .... ..bb", "B1 A1 B2 A2 B3 C3 B4")
    assert list(map(format_cell, hunt_of(view))) == ["B1", "A1", "B3", "C3"]


@pytest.mark.parametrize("rules", [RUSSIAN, Rules(5, 5), Rules(4, 4, fleet(4, 4, 4, 4))])
def test_the_admiral_hides_any_fleet_and_not_always_the_same_way(rules):
    hunt = tuple(rules.grid.cells(rules.grid.everywhere))
    for hunts in ([], [hunt, ()]):
        layouts = hidden(hunts, rules, count=4)
        assert len(set(layouts)) > 1
        for layout in layouts:
            check_layout(rules, layout)


def test_the_admiral_hides_where_the_opponent_has_lately_looked_last():
    down = tuple(CLASSIC.grid.cells(CLASSIC.grid.everywhere))
    assert fmean(layout[-1].start.row for layout in hidden([down])) > 8
    assert fmean(layout[-1].start.row for layout in hidden([down] * 3 + [down[::-1]] * 3)) < 2


def test_against_a_new_opponent_the_admiral_slightly_prefers_cold_cells():
    def heat(layouts):
        cells = [CLASSIC.grid.index(cell) for each in layouts for cell in each[-1].cells]
        return opening_counts(CLASSIC)[cells].mean()

    uniform = [random_layout(CLASSIC, Random(seed)) for seed in range(200)]
    for hunts in ([], [(Cell(4, 4),)]):  # One shot is almost no evidence.
        assert 0.8 < heat(hidden(hunts, count=200)) / heat(uniform) < 0.97


@pytest.mark.parametrize("strategy", ["density", "cold"])
def test_over_a_match_a_counting_shooter_needs_far_more_shots(strategy):
    match = MatchPlan(CLASSIC, "admiral", strategy, [GamePlan(seed, seed) for seed in range(20)])
    assert fmean(game.score for game in play_match(match).games) > 50
