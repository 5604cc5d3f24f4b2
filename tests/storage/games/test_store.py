"""What a write or a deletion does to the rows around the game."""

from datetime import date

import pytest

from tests.storage.stored import FRIENDS, REMATCH, SOLO
from webapp.play.merging import merge_into
from webapp.play.summary import summarise
from webapp.storage.errors import NotFoundError, StaleError
from webapp.storage.upkeep.pruning import Pruning
from webapp.storage.upkeep.purging import purge
from webapp.storage.values import DAY

TODAY = date(2030, 1, 1)


def stored_games(database):
    return set(database.column("SELECT id FROM games"))


def expire(database, player):
    """Prunes this player and nobody else."""
    database.change("UPDATE players SET seen = 0 WHERE id = ?", player.current.key)
    Pruning(database.path, before=1).run()


def merge(host, guest):
    merge_into(host.current.key, guest.current, guest.games)


@pytest.fixture
def finished(host, guest):
    game_id = host.start(FRIENDS, guest)
    guest.resign(game_id)
    return game_id


@pytest.fixture
def offer(host, finished):
    return host.games.offer_rematch(host.games.load(finished), REMATCH)


@pytest.fixture
def version(database, finished):
    """Returns the finished game's version, which its page polls."""
    return lambda: database.value("SELECT version FROM games WHERE id = ?", finished)


def test_a_save_with_a_stale_version_changes_nothing(host):
    stale = host.games.load(host.start(SOLO))
    fresh = host.fire(stale.id, 2, 2)
    with pytest.raises(StaleError):
        host.games.save(stale, summarise(SOLO))
    assert host.games.load(stale.id).match.game.shots == fresh.match.game.shots


def test_of_two_rematch_offers_from_one_version_only_the_first_counts(
    database, host, guest, finished
):
    stale = guest.games.load(finished)
    offer = host.games.offer_rematch(host.games.load(finished), REMATCH)
    with pytest.raises(StaleError):
        guest.games.offer_rematch(stale, REMATCH)
    assert stored_games(database) == {finished, offer}
    assert guest.games.latest_offer(stale).game == offer


def test_a_rematch_cannot_be_offered_to_a_player_who_has_left(database, host, guest, finished):
    guest.history.delete()
    with pytest.raises(NotFoundError):
        host.games.offer_rematch(host.games.load(finished), REMATCH)
    assert stored_games(database) == {finished}


@pytest.mark.parametrize("how", ["delete history", "leave", "expire"])
def test_a_game_is_deleted_with_its_last_seat(database, host, guest, finished, how):
    for player, left in ((host, {finished}), (guest, set())):
        if how == "delete history":
            player.history.delete()
        elif how == "leave":
            player.games.leave(finished)
        else:
            expire(database, player)
        assert stored_games(database) == left


def test_deleting_the_history_keeps_games_in_progress(database, host):
    playing = host.start(SOLO)
    host.resign(host.start(SOLO))
    host.history.delete()
    assert stored_games(database) == {playing}


def test_leaving_another_players_game_does_nothing(host, guest):
    game_id = host.start(SOLO)
    guest.games.leave(game_id)
    assert host.games.load(game_id).version == 1


def test_merging_keeps_every_game_and_one_seat_of_a_shared_game(database, host, guest, finished):
    games = {finished, host.start(SOLO), guest.start(SOLO)}
    merge(host, guest)
    assert stored_games(database) == games
    assert database.column("SELECT player FROM seats") == [host.current.key] * 3


def test_a_rematch_raises_the_finished_games_version_until_its_first_shot_and_at_its_end(
    host, guest, offer, version
):
    before = version()
    host.change(offer, game=FRIENDS.game)
    assert version() == before + 1
    host.fire(offer, 0, 0)
    assert version() == before + 2
    guest.fire(offer, 2, 2)
    assert version() == before + 2
    assert host.fire(offer, 0, 1).match.over
    assert version() == before + 3


@pytest.mark.usefixtures("offer")
def test_merging_the_players_of_a_rematch_raises_the_finished_games_version(host, guest, version):
    before = version()
    merge(host, guest)
    assert version() == before + 2  # Both the finished game and the rematch are rewritten.


@pytest.mark.parametrize("how", ["discard", "purge", "leave"])
def test_deleting_a_rematch_raises_the_finished_games_version(
    database, host, guest, finished, offer, version, how
):
    before = version()
    if how == "discard":
        with guest.games.locked(offer) as saved:
            guest.games.discard(saved)
    elif how == "purge":
        purge(database, database.now() + 15 * DAY)
    else:
        host.games.leave(offer)
        assert version() == before
        guest.games.leave(offer)
    assert (stored_games(database), version()) == ({finished}, before + 1)
    ended_by = host.games.latest_offer(host.games.load(finished)).ended_by
    assert ended_by == (1 if how == "discard" else None)


@pytest.mark.parametrize("how", ["delete history", "expire"])
def test_a_rematch_that_goes_with_its_last_player_raises_the_finished_games_version(
    database, host, guest, finished, offer, version, how
):
    host.change(offer, game=FRIENDS.game)
    host.resign(offer)
    host.games.leave(offer)
    before = version()
    if how == "expire":
        expire(database, guest)
    else:
        guest.history.delete()
    assert (stored_games(database), version()) == ({finished}, before + 1)


@pytest.mark.parametrize("at", ["day", "challenge"])
@pytest.mark.parametrize(("ending", "result"), [("sink", ("won", 2)), ("resign", ("lost", 1))])
def test_an_attempt_gets_its_games_result_and_keeps_it_without_the_game(
    database, host, guest, at, ending, result
):
    target = {"day": TODAY} if at == "day" else {"challenge": guest.start(SOLO)}
    game_id = host.start(SOLO)
    host.attempts.add(game_id, "Ann", **target)
    host.fire(game_id, 0, 0)
    assert host.attempts.find(**target) == (game_id, "Ann", None, None)
    end = host.fire(game_id, 0, 1) if ending == "sink" else host.resign(game_id)
    assert host.attempts.find(**target) == (game_id, "Ann", *result)
    assert database.value("SELECT finished FROM attempts") == end.updated
    host.history.delete()
    assert host.attempts.find(**target) == (None, "Ann", *result)


def test_merging_keeps_a_win_even_if_the_other_attempt_ended_first(host, guest, clock):
    later, first = host.start(SOLO), guest.start(SOLO)
    host.attempts.add(later, "Ann", day=TODAY)
    guest.attempts.add(first, "Bob", day=TODAY)
    guest.resign(first)
    clock.advance(hours=1)
    host.fire(later, 0, 0)
    host.fire(later, 0, 1)
    merge(host, guest)
    assert host.attempts.find(day=TODAY) == (later, "Ann", "won", 2)
