from random import Random
from statistics import fmean

import pytest

from tests.helpers.boards import all_cells, drawn, every_layout, true_chances
from webapp.play.analysis.hints import advise
from webapp.play.analysis.reviews import review_game, with_admiral
from webapp.rules.cells import parse_cell
from webapp.rules.game import Game
from webapp.rules.match import Match, Nobody, Person
from webapp.rules.ruleset import CLASSIC, Rules
from webapp.rules.search.budget import Budget
from webapp.rules.search.placing import random_layout
from webapp.rules.view import View


def review_of(rules, layout, cells):
    game = Game.solo(rules, layout)
    for cell in cells:
        if game.winner is None:
            game = game.replay([(cell,)])
    match = Match(game, 1, "solo", (Person(), Nobody()))
    return with_admiral(review_game(match, 0), match, 0), game.views[0].shots


def test_the_figures_match_a_game_computed_by_hand():
    # aa has three places on 4×1. A1 is in one of them, and A2 in two. Then A3 is certain.
    review, _ = review_of(*drawn(".aa."), map(parse_cell, ["A1", "A2", "A4", "A3"]))
    assert [step.chance for step in review.steps] == pytest.approx([1 / 3, 1 / 2, 0, 1], abs=1e-5)
    assert review.accuracy == pytest.approx(100 * (11 / 6) / (11 / 3), abs=0.01)
    assert review.luck == pytest.approx(2 - 11 / 6, abs=1e-4)
    assert [step.number for step in review.hopeless] == [3]
    assert [step.number for step in review.steps if step.is_costly] == [1, 2, 3]
    assert review.admiral_shots in (2, 3)


@pytest.mark.parametrize("options", [{}, {"no_touch": True}, {"name_hits": True}])
def test_the_figures_match_brute_force(options):
    rules, layout = drawn("aaa.. ....b c...b .....", **options)
    layouts = every_layout(rules)
    review, shots = review_of(rules, layout, Random(4).sample(all_cells(rules), 20))
    truths = [true_chances(View(rules).after(*shots[:n]), layouts) for n in range(len(shots))]
    taken = [truth[shot.cell] for truth, shot in zip(truths, shots, strict=True)]
    on_offer = sum(max(truth.values()) for truth in truths)
    assert review.accuracy == pytest.approx(100 * sum(taken) / on_offer, abs=0.01)
    assert review.luck == pytest.approx(6 - sum(taken), abs=0.001)
    assert [step.number - 1 for step in review.hopeless] == [
        n for n, p in enumerate(taken) if not p
    ]


def test_a_rough_review_stays_near_the_hints_and_gives_no_chance_to_a_cell_fired_at():
    rules = Rules(16, 16)
    cells = Random(1).sample(all_cells(rules), 80)
    review, shots = review_of(rules, random_layout(rules, Random(1)), cells)
    assert review.rough
    for step in review.steps:
        before = shots[: step.number - 1]
        hint = advise(View(rules).after(*before), Budget())
        assert step.chance == pytest.approx(hint.chance(step.shot.cell), abs=0.05)
        shown = review.advice(step.number)
        assert not any(shown.chance(shot.cell) for shot in before)


def test_the_admirals_score_is_that_of_a_strong_player():
    layouts = [random_layout(CLASSIC, Random(seed)) for seed in range(5)]
    scores = [review_of(CLASSIC, layout, [])[0].admiral_shots for layout in layouts]
    assert fmean(scores) < 55  # Cell by cell takes about 88.


def test_a_hopeless_shot_is_found_even_when_the_estimate_gives_it_a_chance():
    # These ships fit only on every other row and column, so never on B2.
    rules, layout = drawn("aaa.b ..... c.d.e ..... f.g.h", no_touch=True)
    assert advise(View(rules), Budget()).chance(parse_cell("B2")) > 0
    review, _ = review_of(rules, layout, [parse_cell("B2")])
    assert [step.number for step in review.hopeless] == [1]
