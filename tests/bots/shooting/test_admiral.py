"""Checks where the admiral fires, and what it concludes about its opponent."""

import gc
import weakref
from random import Random
from statistics import fmean

import pytest

from tests.helpers.boards import drawn, view_after
from webapp.bots.hiding.hiders import HIDERS
from webapp.bots.odds.atlas import atlas_for
from webapp.bots.odds.chances import hit_chances
from webapp.bots.opponents.inference import average_over_habits
from webapp.bots.players import StrategyPlayer
from webapp.bots.referee import referee
from webapp.bots.shooting.admiral import admiral
from webapp.rules.cells import format_cell, parse_cell
from webapp.rules.game import Game
from webapp.rules.ruleset import CLASSIC, Rules
from webapp.rules.search.budget import Budget
from webapp.rules.view import View

SPACED = """
    ..........
    .aaaaa....
    ........b.
    ........b.
    ..ccc...b.
    ........b.
    ..........
    ....ddd...
    ..........
    ee........
"""
TOUCHING = """
    ..........
    .aaaaa....
    ........b.
    ........b.
    .....cccb.
    ........b.
    ..........
    ....ddd...
    ..........
    ee........
"""
ON_THE_RIM = """
    aaaaa.bbbb
    ..........
    ..........
    ..........
    ..........
    c........d
    c........d
    c........d
    ..........
    ....ee....
"""


def choices(view):
    return {next(admiral(view, Random(seed), Budget())) for seed in range(12)}


def after_sinking(picture, ships):
    rules, layout = drawn(picture)
    cells = [cell for ship in layout[:ships] for cell in ship.cells]
    return Game.solo(rules, layout).replay(zip(cells)).views[0]


def against_uniform(view, mask):
    """Returns the admiral's chance of an unhit ship in these cells, over the uniform chance."""
    atlas, grid = atlas_for(view.rules), view.rules.grid
    by_cell = average_over_habits(view, atlas, Budget()).unhit_by_place @ atlas.place_to_cells
    uniform = hit_chances(view, Budget()).cells
    cells = grid.cells(mask & view.worth_firing)
    return sum(by_cell[grid.index(cell)] for cell in cells) / sum(uniform[cell] for cell in cells)


@pytest.mark.parametrize(
    ("rules", "hider", "most"),
    [(CLASSIC, "uniform", 52), (CLASSIC, "rim", 36), (Rules(16, 16), "uniform", 125)],
)
def test_the_admiral_sinks_a_fleet_in_few_shots(rules, hider, most):
    layouts = [HIDERS[hider](rules, Random(seed)) for seed in range(6)]
    games = [referee(StrategyPlayer("admiral"), rules, layout, Random(0)) for layout in layouts]
    assert fmean(game.score for game in games) < most


def test_the_admiral_finishes_a_damaged_ship():
    assert choices(view_after(SPACED, "B3 B4")) <= {parse_cell("B2"), parse_cell("B5")}


def test_the_admiral_hunts_a_short_ship_before_a_likelier_long_one():
    # The long ship must fill the top row. The short one is at either end of the bottom row.
    view = view_after("aaaaa ..... bb...", "B1 B2 B3 B4 B5 C3")
    chances = hit_chances(view, Budget()).cells
    assert {chances[cell].round(2) for cell in choices(view)} == {0.5}
    assert chances.max() == 1


@pytest.mark.parametrize("start", range(8))
def test_the_admiral_hunts_the_last_short_ship_with_a_minimum_cover(start):
    rules, layout = drawn("." * start + "aa" + "." * (7 - start))
    for seed in range(5):
        game, rng = Game.solo(rules, layout), Random(seed)
        while not game.views[0].hit:
            game = game.fire(0, next(admiral(game.views[0], rng, Budget())))
        assert {format_cell(cell) for cell in game.shots} <= {"A2", "A4", "A6", "A8"}


def test_before_any_shot_it_leans_only_a_little_toward_the_rim():
    assert 1 < against_uniform(View(CLASSIC), CLASSIC.grid.rim) < 1.25


def test_the_admiral_keeps_to_the_rim_once_four_ships_have_sunk_there():
    grid = CLASSIC.grid
    assert choices(after_sinking(ON_THE_RIM, 4)) <= set(grid.cells(grid.rim))


def test_the_admiral_looks_less_beside_the_wrecks_until_two_ships_have_touched():
    spaced, touching = after_sinking(SPACED, 4), after_sinking(TOUCHING, 4)
    assert against_uniform(spaced, CLASSIC.grid.around(spaced.hit)) < 0.9
    assert against_uniform(touching, CLASSIC.grid.around(touching.hit)) == pytest.approx(
        1, abs=0.03
    )


def test_the_tables_of_a_board_are_not_kept_once_others_have_been_played():
    boards = [Rules(5, height, CLASSIC.ships[3:]) for height in range(3, 9)]
    atlases = []
    for rules in boards:
        next(admiral(View(rules), Random(0), Budget()))
        atlases.append(weakref.ref(atlas_for(rules)))
    gc.collect()
    assert [atlas() is None for atlas in atlases] == [True] * 2 + [False] * 4
