import pytest

from tests.helpers.boards import (
    every_layout,
    fitting,
    fleet,
    possible_answers,
    random_views,
    view_after,
)
from webapp.rules.cells import parse_cell
from webapp.rules.errors import RuleError
from webapp.rules.ruleset import Rules, Turn
from webapp.rules.search.budget import Budget
from webapp.rules.search.deduction import check_answer, could_hit, proven_wrecks
from webapp.rules.shots import Outcome, Shot

SMALL = [
    Rules(4, 3, fleet(3, 2, 2)),
    Rules(4, 3, fleet(3, 2, 1), name_hits=True),
    Rules(5, 4, fleet(3, 2, 1), no_touch=True),
    Rules(4, 3, fleet(3, 2, 2), turn=Turn.SALVO),
    Rules(5, 4, fleet(3, 2, 1), no_touch=True, turn=Turn.SALVO),
]


def test_a_wreck_is_not_outlined_until_the_shots_prove_it():
    picture = "..... .aab. ...b. ...b. ....."
    assert proven_wrecks(view_after(picture, "B2 B4 B3"), Budget()) == {}
    proven = proven_wrecks(view_after(picture, "B2 B4 B3 C4 D4"), Budget())
    assert proven[0].cells == (parse_cell("B2"), parse_cell("B3"))


def test_a_wreck_is_not_outlined_if_the_budget_runs_out():
    view = view_after("aabbb", "A1 A3 A2")
    assert list(proven_wrecks(view, Budget())) == [0]
    assert proven_wrecks(view, Budget(0)) == {}


@pytest.mark.parametrize("rules", SMALL)
def test_deductions_agree_with_brute_force(rules):
    layouts = every_layout(rules)
    for seed in range(8):
        fits = layouts
        for view in random_views(rules, seed):
            fits = fitting(view, fits)
            places = {ship: {layout[ship] for layout in fits} for ship in view.wrecks}
            proven = proven_wrecks(view, Budget())
            assert {ship: {frozenset(proven[ship].cells)} for ship in proven} == {
                ship: found for ship, found in places.items() if len(found) == 1
            }
            possible = possible_answers(view, fits)
            occupied = {cell for cell, outcome, _ in possible if outcome != "miss"}
            for cell in rules.grid.cells(rules.grid.everywhere & ~view.fired):
                assert could_hit(view, cell, Budget()) == (cell in occupied)
                _check_answers(view, cell, possible)


def _check_answers(view, cell, possible):
    hit = Shot(cell, Outcome.HIT, 0 if view.rules.name_hits else None)
    for shot in (Shot(cell, Outcome.MISS), hit, Shot(cell, Outcome.SUNK, 1)):
        if shot in possible:
            assert check_answer(view, shot, Budget()).shots[-1] == shot
        else:
            with pytest.raises(RuleError):
                check_answer(view, shot, Budget())


@pytest.mark.parametrize(
    ("shots", "answer", "reason"),
    [
        ("", ("A3", "sunk", 0), "a cannot sink at A3: that takes 3 hits in a line"),
        ("A1 A2 A3", ("A5", "sunk", 0), "a is already sunk"),
        ("A1", ("A2", "miss", None), "A2 cannot be a miss"),
        ("A1 A2", ("A3", "hit", None), "A3 cannot be a hit, because no ship could"),
        ("A1", ("A1", "miss", None), "already been fired at"),
    ],
)
def test_an_impossible_answer_is_refused_with_the_reason(shots, answer, reason):
    cell, outcome, ship = answer
    with pytest.raises(RuleError, match=reason):
        check_answer(
            view_after("aaa.b", shots), Shot(parse_cell(cell), Outcome(outcome), ship), Budget()
        )
