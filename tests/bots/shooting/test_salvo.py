import csv
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from tests.bots.five_best import volleys
from tests.helpers.boards import view_after
from webapp.bots.hiding.evasion import hunt_of
from webapp.bots.shooting.strategies import STRATEGIES, choose_volley
from webapp.cli import main
from webapp.contest.arena import GamePlan, MatchPlan, play_match
from webapp.rules.cells import Cell, format_cell
from webapp.rules.ruleset import SALVO, Turn
from webapp.rules.search.budget import Budget
from webapp.rules.shots import Outcome, Shot
from webapp.rules.view import View


def test_the_levels_keep_their_order():
    means = [fmean(volleys(name, range(40))) for name in ("random", "hunt", "density", "admiral")]
    assert means == sorted(set(means), reverse=True)


@pytest.mark.parametrize("side", [10, 20])
def test_an_opening_volley_is_spread_so_that_no_two_cells_hunt_the_same_ship(side):
    view = View(replace(SALVO, width=side, height=side))
    volley = choose_volley(STRATEGIES["admiral"], view, 5, Random(0), Budget())
    gaps = [abs(a.row - b.row) + abs(a.col - b.col) for a in volley for b in volley if a != b]
    assert min(gaps) > 1


def test_the_admiral_does_not_try_every_side_of_a_hit_at_once():
    view = View(SALVO).after(Shot(Cell(4, 4), Outcome.HIT))
    beside = {Cell(3, 4), Cell(5, 4), Cell(4, 3), Cell(4, 5)}
    assert (
        0
        < len(beside & set(choose_volley(STRATEGIES["admiral"], view, 5, Random(0), Budget())))
        < 3
    )


def test_the_admiral_still_learns_a_player():
    games = play_match(
        MatchPlan(SALVO, "uniform", "admiral", [GamePlan(seed, 1) for seed in range(3)])
    ).games
    assert len(games[-1].view.volleys) <= 5 < len(games[0].view.volleys)


def test_between_salvos_a_hunt_is_the_shots_away_from_any_hit():
    view = view_after("aaa. .... ..bb", "A1 B1 C1", turn=Turn.SALVO)
    assert list(map(format_cell, hunt_of(view))) == ["A1", "C1"]


def test_the_bench_gives_volleys_and_shots(capsys, tmp_path):
    flags = ["--rules=salvo", "--games=3", "--strategy=hunt", "--jobs=1", f"--csv={tmp_path}/a.csv"]
    assert main.battleship(["bench", *flags]) == 0
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert [int(row["shots"]) for row in rows] == [5 * int(row["volleys"]) for row in rows]
    mean = fmean(int(row["volleys"]) for row in rows[3:])
    assert capsys.readouterr().out.split()[-3] == f"{mean:.2f}"
