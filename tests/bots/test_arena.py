from math import isnan

import pytest

from webapp.bots.arena import Bout, Deal, Result, play_bouts
from webapp.bots.standings import BASELINE, mean_of, standings
from webapp.rules.ruleset import QUICK


def results(strategy, shots):
    return [
        Result(Bout(QUICK, "uniform", strategy, [Deal(seed, seed)]), [[0.002] * count])
        for seed, count in enumerate(shots)
    ]


def test_the_error_of_a_mean_is_the_deviation_over_the_root_of_the_count():
    assert mean_of([9, 9, 9, 13]) == pytest.approx((10, 1))  # A deviation of 2, over √4.
    assert isnan(mean_of([9]).error)


def test_halving_the_error_takes_four_times_the_games():
    few, many = mean_of([40, 50] * 100), mean_of([40, 50] * 400)
    assert few.error / many.error == pytest.approx(2, rel=0.01)


def test_games_that_move_together_count_as_one():
    assert mean_of([9] * 15 + [13] * 5, block=5) == pytest.approx(mean_of([9, 9, 9, 13]))
    assert isnan(mean_of([9, 13], block=2).error)


def test_a_difference_is_paired_so_that_the_luck_of_the_fleets_cancels():
    _, hunt = standings(results(BASELINE, [10, 20, 30]) + results("hunt", [12, 22, 32]))
    assert (hunt.mean.value, hunt.median, hunt.move_ms) == pytest.approx((22, 22, 2))
    assert hunt.mean.error > 5
    assert hunt.against_baseline == (2, 0)


def test_each_plain_strategy_is_stronger_than_the_one_before():
    names = ["random", "hunt", "density"]
    bouts = [Bout(QUICK, "uniform", name, [Deal(n, n) for n in range(40)]) for name in names]
    random, hunt, density = (row.mean.value for row in standings(list(play_bouts(bouts, jobs=1))))
    assert random - 5 > hunt > density + 2
