from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings

from tests.helpers.boards import clash, drawn, fleet, playable_rules, seeds, view_after
from webapp.bots.players import StrategyPlayer
from webapp.bots.referee import referee
from webapp.bots.shooting.cover import in_minimum_cover
from webapp.bots.shooting.strategies import STRATEGIES, choose_volley
from webapp.rules.cells import format_cell
from webapp.rules.game import Game
from webapp.rules.grid import Grid, bits, mask_of
from webapp.rules.ruleset import CLASSIC, RUSSIAN, Rules
from webapp.rules.search.budget import Budget
from webapp.rules.search.placing import random_layout
from webapp.rules.view import View


def choices(name, view):
    return {format_cell(next(STRATEGIES[name](view, Random(seed), Budget()))) for seed in range(30)}


def play(name, rules, seed, budget=Budget):
    rng = Random(seed)
    game = Game.solo(rules, random_layout(rules, rng))
    while game.winner is None:
        view = game.views[0]
        volley = choose_volley(STRATEGIES[name], view, game.shots_due(0), rng, budget())
        for cell in (
            volley if rules.no_touch and view.worth_firing.bit_count() >= len(volley) else ()
        ):
            hits = [shot.cell for shot in view.shots if shot.outcome != "miss"]
            assert not any(abs(hit.row - cell.row) == abs(hit.col - cell.col) == 1 for hit in hits)
            assert not any(clash([cell], game.layout(1)[ship].cells, True) for ship in view.wrecks)
        game = game.fire(0, *volley)  # Refuses a repeated cell.
    return game.shots


@pytest.mark.parametrize("name", STRATEGIES)
@settings(max_examples=40)
@given(playable_rules, seeds)
def test_every_bot_wins_under_any_rules_without_a_forbidden_shot(name, rules, seed):
    assert sum(rules.sizes) <= len(play(name, rules, seed)) <= rules.width * rules.height


@pytest.mark.parametrize(
    "rules", [RUSSIAN, Rules(20, 26, name_hits=True), Rules(10, 10, fleet(*[5] * 20)), Rules(17, 1)]
)
@pytest.mark.parametrize("budget", [Budget, lambda: Budget(0)])
def test_the_admiral_plays_odd_boards_with_or_without_a_budget(rules, budget):
    assert len(play("admiral", rules, 1, budget)) <= max(
        sum(rules.sizes), 0.8 * rules.width * rules.height
    )


def test_a_seed_repeats_a_game_and_the_opening_varies():
    assert play("admiral", CLASSIC, 5) == play("admiral", CLASSIC, 5)
    assert len(choices("admiral", View(CLASSIC))) >= 4


@pytest.mark.parametrize("name", ["hunt", "density"])
def test_a_line_of_hits_is_extended(name):
    assert choices(name, view_after("...... .aaaa. ...... ......", "B3 B4")) <= {"B2", "B5"}


@pytest.mark.parametrize(
    "picture",
    [".... .ab. .ab. .ab. ....", "..... .aaa. ...b. ...b. .....", "..... .aaa. ..b.. ..b.. ....."],
)
def test_medium_finishes_ships_side_by_side_or_in_an_l_or_t(picture):
    rules, layout = drawn(picture)
    for seed in range(30):
        game, rng = Game.solo(rules, layout), Random(seed)
        while game.winner is None:
            view = game.views[0]
            damaged = any(view.hit & rules.grid.place(layout[ship]) for ship in view.afloat)
            cell = next(STRATEGIES["hunt"](view, rng, Budget()))
            assert not damaged or rules.grid.beside(view.hit) & rules.grid.bit(cell)
            game = game.fire(0, cell)


def test_hard_fires_where_the_most_placements_fit():
    assert choices("density", View(CLASSIC)) == {"E5", "E6", "F5", "F6"}


def test_sweep_goes_cell_by_cell():
    assert referee(StrategyPlayer("sweep"), *drawn("... .aa ..."), Random(0)).score == 6


@given(seeds)
def test_the_minimum_cover_matches_brute_force(seed):
    grid = Grid(4, 3)
    free = Random(seed).getrandbits(15) & grid.everywhere | 3
    dominoes, covers = grid.places(2, free), []
    for size in range(1, 7):
        sets = (mask_of(cells) for cells in combinations(bits(free), size))
        if covers := [cells for cells in sets if all(cells & place for place in dominoes)]:
            break
    expected = {cell for cover in covers for cell in bits(cover)}
    assert set(in_minimum_cover(grid, free).nonzero()[0]) == expected
