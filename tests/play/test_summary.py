from dataclasses import replace
from datetime import date

import pytest

from tests.helpers.players import IN_ROWS, fire, new_match, two_people, water_and_ships, won
from webapp.play import turns
from webapp.play.modes.friend import GONE_AFTER_SECONDS
from webapp.play.summary import summarise
from webapp.rules.cells import format_cell
from webapp.rules.origins import Challenge, Daily, Score

DAY = date(2030, 3, 1)


def results(match):
    return [(side.result, side.set_aside) for side in summarise(match).finishes]


def test_a_classic_game_that_is_played_to_the_end_counts():
    yours = summarise(won(new_match("computer", IN_ROWS, "easy"), misses=3)).finishes[0]
    assert (yours.mode, yours.level, yours.moves) == ("computer", "easy", 20)
    assert (yours.result, yours.set_aside) == ("won", None)


def test_a_loss_counts_too():
    match = new_match("computer", IN_ROWS, "hard")
    water, _ = water_and_ships(match)
    while not match.over:
        match = turns.fire(match, 0, water.pop())
    assert results(match)[0] == ("lost", None)


def test_a_game_with_a_hint_or_with_other_rules_does_not_count():
    assert results(won(turns.take_hint(new_match("solo", IN_ROWS), 0)))[0] == ("won", "assisted")
    assert results(won(new_match("solo")))[0] == ("won", "rules")


@pytest.mark.parametrize(
    ("origin", "reason"),
    [
        (Daily(DAY), None),
        (Daily(DAY, late=True), "known"),
        (Daily(DAY, second=True), "known"),
        (Challenge(Score(20, sunk=True)), "known"),
    ],
)
def test_a_fleet_that_the_player_could_have_known_does_not_count(origin, reason):
    assert results(won(replace(new_match("solo", IN_ROWS), origin=origin)))[0] == ("won", reason)


def test_a_game_that_ended_early_counts_for_neither_side():
    assert results(turns.resign(two_people(), 1)) == [("won", "resigned"), ("lost", "resigned")]
    assert results(turns.close(two_people(), 1, GONE_AFTER_SECONDS)) == [("closed", "closed")] * 2


def test_even_a_classic_game_on_one_device_counts_for_nobody():
    match = turns.place_fleet(new_match("hotseat", IN_ROWS), 1, IN_ROWS[1], "Bob")
    *others, last = map(format_cell, water_and_ships(match)[1])
    for cell in others:
        match = fire(match, f"{cell} {cell}")
    assert results(fire(match, last)) == [("played", "mode")] * 2


def test_each_side_has_its_own_name_opponent_and_number_of_moves():
    sides = summarise(fire(two_people(), "C2 B2 C3")).finishes
    assert [(side.name, side.opponent, side.moves) for side in sides] == [
        ("Ann", "Bob", 2),
        ("Bob", "Ann", 1),
    ]
