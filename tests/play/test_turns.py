from random import Random

import pytest

from tests.helpers.players import TINY, fire, new_match, two_people
from webapp.play import turns
from webapp.play.modes import mode_of
from webapp.rules.cells import Cell
from webapp.rules.errors import RuleError

DAY = 86_400


def test_nothing_is_fired_or_resigned_until_both_fleets_are_placed():
    match = new_match("friend")
    with pytest.raises(RuleError, match="begins when"):
        turns.fire(match, 0, Cell(0, 0))
    with pytest.raises(RuleError, match="begins when"):
        turns.resign(match, 0)
    with pytest.raises(RuleError, match="already been placed"):
        turns.place_fleet(match, 0, TINY[1], "")


def test_a_friend_cannot_fire_out_of_turn_but_can_resign():
    with pytest.raises(RuleError, match="not your turn"):
        turns.fire(two_people(), 1, Cell(0, 0))
    assert turns.resign(two_people(), 1).winner == 0


def test_a_shared_device_is_put_down_between_turns_and_nobody_fires_then():
    def holder(match):
        return mode_of(match).acting_side(match, 0)

    fired = fire(two_people("hotseat"), "B2")
    put_down = turns.hand_over(fired, 0)
    taken = turns.hand_over(put_down, 0)
    assert [holder(match) for match in (fired, put_down, taken)] == [0, None, 1]
    with pytest.raises(RuleError, match="take the device"):
        turns.fire(put_down, 0, Cell(0, 0))
    with pytest.raises(RuleError, match="nothing to hand over"):
        turns.hand_over(taken, 0)


def test_a_hint_shows_for_one_move_and_marks_the_player_for_the_whole_game():
    hinted = turns.take_hint(new_match("solo"), 0)
    later = fire(hinted, "C3")
    assert (hinted.shows_hint(0), later.shows_hint(0)) == (True, False)
    assert later.person(0).assisted


@pytest.mark.parametrize("mode", ["friend", "hotseat"])
def test_two_people_get_no_hints(mode):
    with pytest.raises(RuleError, match="no hints"):
        turns.take_hint(two_people(mode), 0)


def test_only_the_waiting_player_can_close_a_game_and_only_after_a_day():
    match = two_people()
    for seat, idle_seconds in ((1, DAY - 1), (0, DAY)):
        with pytest.raises(RuleError, match="after a day"):
            turns.close(match, seat, idle_seconds)
    closed = turns.close(match, 1, DAY)
    assert (closed.over, closed.has_result) == (True, False)


def test_a_rematch_needs_a_finished_game():
    with pytest.raises(RuleError, match="Finish this game"):
        turns.rematch(new_match("computer"), Random(0), same_fleet=False, move_up=False)


@pytest.mark.parametrize(("level", "harder"), [("medium", "hard"), ("admiral", "admiral")])
def test_a_rematch_can_move_up_a_level(level, harder):
    over = turns.resign(new_match("computer", level=level), 0)
    assert turns.rematch(over, Random(0), same_fleet=False, move_up=True).level == harder
