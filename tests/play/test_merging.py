import pytest

from tests.helpers.players import TINY, fire, water_and_ships
from webapp.play import turns
from webapp.play.computer.memory import latest_memory
from webapp.play.merging import merge_into, preview_merge
from webapp.play.streaks import streak_on

pytestmark = pytest.mark.usefixtures("noon")


def merge(host, guest):
    merge_into(host.current.key, guest.current, guest.games)


def records(player):
    return [tuple(record) for record in player.history.win_records()]


def attempt(player, state):
    saved = player.start_daily()
    if state == "further on":
        return player.save(saved, turns.fire(saved.match, 0, water_and_ships(saved.match)[0][0]))
    return {"won": player.win, "resigned": player.resign, "begun": player.reload}[state](saved)


@pytest.mark.parametrize("better_is_host", [True, False])
@pytest.mark.parametrize(
    ("worse", "better"),
    [("begun", "won"), ("resigned", "won"), ("resigned", "begun"), ("begun", "further on")],
)
def test_of_two_attempts_the_better_counts_and_only_it_can_go_on(
    host, guest, worse, better, better_is_host
):
    ann, bob = (host, guest) if better_is_host else (guest, host)
    dropped, kept = attempt(bob, worse), attempt(ann, better)
    preview = preview_merge(host.current.key, guest.current, host.today)
    merge(host, guest)
    assert host.attempts.find(day=host.today).game == preview.clashes[0].kept.game == kept.id
    assert streak_on(host.today, host.attempts.dailies()) == preview.streak == (better == "won")
    assert list(host.games.in_progress()) == ([] if better == "won" else [kept.id])
    assert bool(host.history.find(dropped.id)) == (worse == "resigned")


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
    assert streak_on(bob.today, bob.attempts.dailies()) == 2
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
