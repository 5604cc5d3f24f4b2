from itertools import product
from random import Random

import pytest

from webapp.rules.adviser_game import AdviserGame, every_answer
from webapp.rules.cells import Cell, Direction, Placement
from webapp.rules.errors import RuleError
from webapp.rules.ruleset import CLASSIC, Rules, Ship
from webapp.rules.search.budget import Budget
from webapp.rules.shots import Fleet, Outcome, Shot
from webapp.rules.slips import find_slips

CELLS = [Cell(row, col) for row, col in product(range(3), repeat=2)]


def every_fleet(rules):
    def places(size):
        for cell, direction in product(CELLS, Direction):
            if (cell.col if direction is Direction.ACROSS else cell.row) + size <= 3:
                yield Placement(cell, direction, size)

    for first, second in product(*map(places, rules.sizes)):
        if not rules.claim(rules.grid.place(first)) & rules.grid.place(second):
            yield Fleet(rules, (first, second))


def true_answers(fleet, cells):
    masks = [fleet.rules.grid.bit(cell) for cell in cells]
    return [fleet.answer(cell, sum(masks[:number])) for number, cell in enumerate(cells)]


def play_until_refused(rules, rng):
    game = AdviserGame.start(rules)
    for cell in rng.sample(CELLS, 9):
        shot = Shot(cell, *rng.choice(every_answer(rules)[:2] * 3 + every_answer(rules)))
        try:
            game = game.with_answer(shot, Budget())
        except RuleError:
            return game, shot
    raise AssertionError("These seeds always give a refusal.")


@pytest.mark.parametrize(("no_touch", "name_hits"), [*product([False, True], repeat=2)])
def test_the_corrections_are_those_that_some_fleet_would_give(no_touch, name_hits):
    rules = Rules(3, 3, (Ship("a", 3), Ship("b", 2)), no_touch=no_touch, name_hits=name_hits)
    fleets, found = list(every_fleet(rules)), 0
    for seed in range(40):
        game, refused = play_until_refused(rules, Random(seed))
        expected = set()
        for fleet in fleets:
            *earlier, last = true_answers(fleet, [s.cell for s in (*game.view.shots, refused)])
            changed = set(earlier) - set(game.view.shots)
            is_over = sum(shot.outcome is Outcome.SUNK for shot in earlier) == 2
            if last == refused and len(changed) == 1 and not is_over:
                expected |= changed
        slips = find_slips(game, refused, Budget())
        assert slips.complete
        assert {new for news in slips.corrections.values() for new in news} == expected
        found += len(expected)
    assert found > 10


def test_a_search_that_runs_out_says_so_and_offers_only_what_it_proved():
    game = AdviserGame.start(CLASSIC)
    for cell in (Cell(0, 1), Cell(5, 5), Cell(1, 0)):
        game = game.with_answer(Shot(cell, Outcome.MISS), Budget())
    refused = Shot(Cell(0, 0), Outcome.HIT)
    full = find_slips(game, refused, Budget()).corrections
    assert [old.cell for old in full] == [Cell(1, 0), Cell(0, 1)]
    for work in range(0, 1200, 20):
        slips = find_slips(game, refused, Budget(work))
        assert not slips.complete
        assert all(full[old] == new for old, new in slips.corrections.items())
