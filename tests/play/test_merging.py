import pytest

from tests.helpers.players import TINY, fire
from webapp.play.computer.memory import latest_memory
from webapp.play.daily import history_of
from webapp.play.merging import merge_into

pytestmark = pytest.mark.usefixtures("noon")


def merge(host, guest):
    merge_into(host.current.key, guest.current, guest.games)


def records(player):
    return [tuple(record) for record in player.history.win_records()]


def test_an_attempt_that_has_ended_counts_before_one_that_was_only_begun(host, guest):
    begun, won = host.start_daily(), guest.win(guest.start_daily(), misses=3)
    merge(host, guest)
    assert host.attempts.find(day=host.today).game == won.id
    host.win(host.reload(begun))
    assert records(host) == [("solo", None, 1, 0, 20.0, 20)]


@pytest.mark.parametrize("first_is_host", [True, False])
def test_of_two_attempts_the_first_counts_and_the_streak_has_the_days_of_both(
    host, guest, clock, first_is_host
):
    ann, bob = (host, guest) if first_is_host else (guest, host)
    bob.win(bob.start_daily(), misses=5)
    clock.advance(days=1)
    first, second = ann.win(ann.start_daily(), misses=2), bob.win(bob.start_daily())
    merge(host, guest)
    assert bob.attempts.find(day=bob.today).game == first.id
    assert history_of(bob.attempts, bob.dailies, bob.today).streak == 2
    assert records(ann) == [("solo", None, 2, 0, 20.5, 19)]
    listed = [(game.result, game.set_aside) for game in ann.history.latest(9)]
    assert listed == [("won", "known"), ("won", None), ("won", None)]
    assert bob.reload(second).match.origin.second


def test_a_game_between_the_two_goes_on_as_a_game_on_one_device(host, guest):
    saved = host.invite(guest)
    host.save(saved, fire(saved.match, "B2"))
    merge(host, guest)
    match = guest.reload(saved).match
    assert (match.mode, match.next_to_act, len(match.game.shots)) == ("hotseat", 1, 1)
    assert not any(seat.has_device for seat in match.seats)


def test_the_admiral_forgets_only_the_games_of_the_player_who_asked(host, guest):
    for player in (guest, host, host):
        player.resign(player.start(board=TINY))
    host.history.forget()
    merge(host, guest)
    assert len(latest_memory(host.history, "computer").fleets) == 1
