from random import Random

import pytest

from tests.helpers.players import GUESTS_FLEET, TINY, fire, two_people
from webapp.play import turns
from webapp.play.modes.friend import GONE_AFTER_SECONDS
from webapp.play.rematches import Offer, latest_offer


def with_both_fleets(match):
    return turns.place_fleet(turns.place_fleet(match, 0, TINY[1], "Ann"), 1, GUESTS_FLEET, "Bob")


def rematch(match):
    return with_both_fleets(turns.rematch(match, Random(0), same_fleet=False, move_up=False))


def score(match):
    return match.wins(0), match.wins(1)


def test_the_score_counts_sunk_fleets_and_resignations_and_the_first_shot_alternates():
    first = fire(two_people(), "C2 B2 C3")
    second = turns.resign(rematch(first), 0)
    third = turns.resign(rematch(second), 1)
    assert [score(match) for match in (first, second, third)] == [(1, 0), (1, 1), (2, 1)]
    assert [match.game.first for match in (first, second, third)] == [0, 1, 0]


def test_a_closed_game_is_not_a_win_in_the_score():
    second = rematch(turns.resign(two_people(), 1))
    closed = turns.close(second, 0, GONE_AFTER_SECONDS)
    assert score(closed) == score(rematch(closed)) == (1, 0)


@pytest.fixture
def finished(host, guest):
    return host.resign(host.invite(guest))


def offer_seen_by(player, finished):
    return latest_offer(player.games, player.reload(finished))


def test_an_offer_waits_until_both_fleets_are_placed_and_is_played_when_it_ends(
    host, guest, finished
):
    assert offer_seen_by(host, finished) is None
    offered = host.rematch(finished)
    assert offer_seen_by(host, finished) == Offer("waiting", offered.id, yours=True)
    assert offer_seen_by(guest, finished) == Offer("waiting", offered.id, yours=False)
    begun = host.save(offered, with_both_fleets(offered.match))
    assert offer_seen_by(guest, finished).state == "begun"
    host.resign(begun)
    assert offer_seen_by(guest, finished).state == "played"


@pytest.mark.parametrize("state", ["withdrawn", "declined"])
def test_a_discarded_offer_tells_both_players_who_ended_it(host, guest, finished, state):
    offered = host.rematch(finished)
    player = host if state == "withdrawn" else guest
    with player.games.locked(offered.id) as saved:
        player.games.discard(saved)
    assert offer_seen_by(host, finished) == Offer(state, None, yours=True)
    assert offer_seen_by(guest, finished) == Offer(state, None, yours=False)


def test_an_offer_that_is_gone_for_another_reason_has_lapsed(database, host, guest, finished):
    database.change("DELETE FROM games WHERE id = ?", host.rematch(finished).id)
    assert offer_seen_by(guest, finished).state == "lapsed"
