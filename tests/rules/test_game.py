from random import Random

import pytest
from hypothesis import given

from tests.helpers.boards import answers, drawn, fleet, playable_rules, seeds, view_after
from webapp.rules.cells import Cell, format_cell, parse_cell
from webapp.rules.errors import RuleError
from webapp.rules.game import Game
from webapp.rules.ruleset import Rules, Ship, Turn
from webapp.rules.search.placing import random_layout


def played(shots, **options):
    rules, layout = drawn("aa.. .... ...b", **options)
    return Game.start(rules, (layout, layout)).replay(zip(map(parse_cell, shots.split())))


def test_a_turn_is_one_shot_hit_or_miss():
    assert [played(shots).turn for shots in ("", "A1", "B1", "A1 A1")] == [0, 1, 1, 0]


def test_a_hit_or_a_sinking_can_earn_another_shot():
    assert [played(shots, turn=Turn.AGAIN).turn for shots in ("A1", "C4", "A1 B1")] == [0, 0, 1]


def test_a_ship_is_named_when_it_sinks_or_by_option_at_every_hit():
    assert [shot[1:] for shot in view_after("aa.", "A3 A1 A2").shots] == [
        ("miss", None),
        ("hit", None),
        ("sunk", 0),
    ]
    assert view_after("aa.", "A1", name_hits=True).shots[0].ship == 0


def test_the_first_to_sink_the_fleet_wins_and_then_nobody_fires():
    game = played("A1 A1 A2 A2 C4")
    assert game.winner == 0
    for side in (0, 1):
        with pytest.raises(RuleError, match="over"):
            game.fire(side, Cell(1, 1))


@pytest.mark.parametrize(
    ("side", "cell", "reason"),
    [
        (1, Cell(1, 0), "not your turn"),
        (0, Cell(2, 3), "C4 has already been fired at"),
        (0, Cell(3, 0), "off the board"),
        (0, Cell(0, 4), "off the board"),
        (0, Cell(0, -1), "off the board"),
        (0, Cell(1, 2), "B3 is water"),
    ],
)
def test_an_illegal_shot_names_its_cause(side, cell, reason):
    with pytest.raises(RuleError, match=reason):
        played("C4 A1", no_touch=True).fire(side, cell)


def test_no_touch_clears_the_water_around_a_sunk_ship():
    view = view_after("aa.. .... ...b", "A1 B1 A2", no_touch=True)
    assert [format_cell(cell) for cell in view.rules.grid.cells(view.cleared)] == ["A3", "B2", "B3"]


@pytest.mark.parametrize(
    ("ships", "reason"),
    [
        ((), "from 1 to 26 ships"),
        (fleet(*[1] * 27), "from 1 to 26 ships"),
        (fleet(11), "size from 1 to 10"),
        ((Ship("Tug", 1), Ship(" tug", 2)), "Two ships are named"),
        ((Ship(" ", 1),), "a name"),
    ],
)
def test_a_faulty_fleet_is_refused(ships, reason):
    with pytest.raises(RuleError, match=reason):
        Rules(ships=ships)


@given(playable_rules, seeds)
def test_any_game_agrees_with_the_brute_force_and_with_its_own_replay(rules, seed):
    rng = Random(seed)
    layouts = random_layout(rules, rng), random_layout(rules, rng)
    start = game = Game.start(rules, layouts, first=seed % 2)
    while game.winner is None:
        cells, due = rules.grid.cells(game.views[game.turn].open), game.shots_due(game.turn)
        hit = {shot.cell for shot in game.views[1 - game.turn].shots}
        afloat = sum(not hit >= set(ship.cells) for ship in layouts[game.turn])
        assert due == (min(afloat, len(cells)) if rules.salvo else 1)
        game = game.fire(game.turn, *rng.sample(cells, due))
    for view, layout in zip(game.views, reversed(layouts), strict=True):
        ships = [set(placement.cells) for placement in layout]
        assert list(view.shots) == list(answers(rules, ships, [shot.cell for shot in view.shots]))
    assert not game.views[1 - game.winner].all_sunk
    assert start.replay(game.volleys) == game
