from dataclasses import replace
from random import Random

import pytest

from webapp.play import clocks
from webapp.play.modes import MODES
from webapp.play.modes.paired import InRoom, draw_drafts
from webapp.rules.clock import Clock
from webapp.rules.match import Stopped, TimedOut
from webapp.rules.ruleset import CLASSIC, PRESETS, RUSSIAN, SALVO
from webapp.storage.games.records import format_match, parse_match

BEGUN = 62  # The time for placing, and the grace.


def paired(rules=CLASSIC, stops=None, seed=0):
    rng = Random(seed)
    clock = Clock(15, 0, stops, drafts=draw_drafts(rules, 1, rng)[0])
    return InRoom().pair(rules, ("Ann", "Bob"), clock, rng)


def test_the_fleets_on_the_screens_are_used_when_placing_runs_out():
    match = paired()
    assert clocks.settle(match, BEGUN - 0.1) == match
    game = clocks.settle(match, BEGUN).game
    assert (game.layout(0), game.layout(1)) == match.clock.drafts


def test_a_salvo_of_five_gets_twice_the_time():
    left = [
        clocks.timer_of(clocks.settle(paired(rules), BEGUN), BEGUN) for rules in (CLASSIC, SALVO)
    ]
    assert [timer.seconds_left for timer in left] == [15, 30]


def test_a_missed_turn_is_a_whole_turn_even_if_it_hits():
    games = [clocks.settle(paired(RUSSIAN, seed=seed), BEGUN + 17).game for seed in range(40)]
    assert all(game.turn != game.first for game in games)
    assert max(len(game.shots) for game in games) > 1


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_the_result_does_not_depend_on_when_anybody_looks(rules):
    match = watched = paired(rules)
    for now in range(0, 400, 7):
        watched = clocks.settle(watched, now)
        assert watched == clocks.settle(match, now)
        assert parse_match(format_match(watched).encode(), MODES) == watched
    assert watched.ending == TimedOut(match.game.first)


@pytest.mark.parametrize("stops", [10, BEGUN + 20])
def test_a_game_stops_with_no_winner_when_the_rooms_time_is_up(stops):
    match = clocks.settle(paired(stops=stops), 1000)
    assert (type(match.ending), match.has_result, clocks.due_time(match)) == (Stopped, False, None)


def test_a_running_clock_with_no_fleets_to_use_is_damage():
    match = paired()
    assert not InRoom().is_valid(replace(match, clock=replace(match.clock, drafts=())))
