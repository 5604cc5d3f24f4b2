import pytest

from webapp.contest.judging.score_sheet import _player_points
from webapp.contest.results import Row
from webapp.contest.standings import Standing
from webapp.exercise.conventions import Slip
from webapp.rules.ruleset import CLASSIC


def standing(scores):
    made = Standing(CLASSIC, "uniform", "x")
    made.scores.extend(scores)
    made.forfeits = {game: "it crashed" for game, score in enumerate(scores) if score == 200}
    return made


@pytest.mark.parametrize(
    ("scores", "slips", "wins", "smart"),
    [
        ([80, 81, 80, 81], [], 8, 8),
        ([84, 85, 84, 85], [], 8, 0),  # It is surely better, but only by a little.
        ([17, 100, 100, 100], [], 8, 0),  # It is much better, but perhaps by luck.
        ([90, 90, 90, 200], [], 6, 0),
        ([90] * 4, [Slip.ZERO_BASED, Slip.SWAPPED], 6, 0),
        ([90] * 4, [Slip.SWAPPED, Slip.TURNED], 7, 0),
    ],
)
def test_a_players_points_beside_a_brute_force_of_ninety_shots(scores, slips, wins, smart):
    points = _player_points(Row(2, "2", standing(scores), ""), standing([90] * 4), set(slips))
    assert points == {"wins": wins, "smart": smart, "best": 0}
