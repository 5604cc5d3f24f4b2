from math import isnan

import pytest

from webapp.bots.referee import PlayedGame
from webapp.contest.arena import GamePlan, MatchPlan, play_matches
from webapp.contest.standings import Standing, mean_of, ranked
from webapp.rules.ruleset import QUICK
from webapp.rules.view import View


def standing(name, scores):
    made = Standing(QUICK, "uniform", name)
    made.add(
        PlayedGame((), score, View(QUICK), 0, [0.002] * (score - 1) + [0.012]) for score in scores
    )
    return made


def test_the_error_of_a_mean_is_the_deviation_over_the_root_of_the_count():
    assert mean_of([9, 9, 9, 13]) == pytest.approx((10, 1))  # A deviation of 2, over √4.
    assert isnan(mean_of([9]).error)


def test_halving_the_error_takes_four_times_the_games():
    few, many = mean_of([40, 50] * 100), mean_of([40, 50] * 400)
    assert few.error / many.error == pytest.approx(2, rel=0.01)


def test_dependent_games_count_as_one():
    assert mean_of([9] * 15 + [13] * 5, block=5) == pytest.approx(mean_of([9, 9, 9, 13]))
    assert isnan(mean_of([9, 13], block=2).error)


def test_a_difference_is_paired_so_that_the_luck_of_the_fleets_cancels():
    base, hunt = standing("density", [8, 18, 28]), standing("hunt", [10, 20, 30])
    assert (hunt.mean.value, hunt.move_ms, hunt.move_ms_p99) == pytest.approx((20, 2.5, 12))
    assert hunt.mean.error > 5
    assert hunt.against(base) == (2, 0)


def test_players_share_a_place_while_their_difference_is_within_its_error():
    scores = {"c": [15, 25, 35, 46], "a": [10, 20, 30, 40], "b": [14, 17, 33, 38]}
    groups = ranked(standing(*each) for each in scores.items())
    assert [[each.name for each in group] for group in groups] == [["a", "b"], ["c"]]
    assert len(ranked([standing("a", [17]), standing("b", [90])])) == 1  # One game decides nothing.


def test_each_plain_strategy_is_stronger_than_the_one_before():
    names = ["random", "hunt", "density"]
    matches = [
        MatchPlan(QUICK, "uniform", name, [GamePlan(n, n) for n in range(40)]) for name in names
    ]
    results = play_matches(matches, jobs=1)
    random, hunt, density = (sum(game.score for game in games) / 40 for _, games in results)
    assert random - 5 > hunt > density + 2
