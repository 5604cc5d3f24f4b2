from datetime import date
from itertools import cycle
from types import SimpleNamespace

import pytest

from tests.helpers.players import Player
from webapp.play import daily
from webapp.storage.games.dailies import Dailies
from webapp.storage.sqlite.folder import open_folder

pytestmark = pytest.mark.usefixtures("noon")


def record(player):
    return daily.history_of(player.attempts, player.dailies, player.today)


def test_a_day_has_one_fleet_for_everybody_and_the_next_day_has_another(host, guest, clock):
    fleet = host.start_daily().match.game.layout(1)
    assert guest.start_daily().match.game.layout(1) == fleet
    clock.advance(days=1)
    assert host.start_daily().match.game.layout(1) != fleet


def test_par_is_the_rounded_mean_of_several_games_and_is_computed_once(host, guest, monkeypatch):
    scores, played = cycle([40, 41, 45, 57]), []

    def referee(player, _rules, _fleet, rng):
        played.append((player.strategy, rng.random()))
        return SimpleNamespace(score=next(scores))

    monkeypatch.setattr(daily, "PAR_GAMES", 4)
    monkeypatch.setattr(daily, "referee", referee)
    assert [daily.par_of(each.dailies, each.today) for each in (host, guest)] == [46, 46]
    assert (len(played), len(set(played)), played[0][0]) == (4, 4, "admiral")


def test_other_scores_appear_after_five_players_have_sunk_the_fleet(database, host):
    host.resign(host.start_daily())
    for misses in (4, 0, 2, 3, 1):
        assert daily.scores_of(host.dailies, host.today, 18) is None
        player = Player(database, f"player {misses}")
        player.win(player.start_daily(), misses)
    scores = daily.scores_of(host.dailies, host.today, 18)
    assert scores == daily.Scores(players=5, best=17, median=19, beaten=3)


def test_a_streak_counts_each_attempt_for_its_own_day(host, clock):
    left_open = host.start_daily()
    clock.advance(days=1)
    assert host.win(left_open).match.origin.late
    assert record(host).streak == 1
    host.win(host.start_daily())
    clock.advance(days=1)
    today = host.start_daily()
    assert record(host).streak == 2
    host.resign(today)
    assert record(host).streak == 0
    days = [(each.day, each.attempt.result, bool(each.par)) for each in record(host).results]
    assert days == [
        (date(2030, 3, 3), "lost", False),
        (date(2030, 3, 2), "won", True),
        (date(2030, 3, 1), "won", True),
    ]


def test_a_missed_day_ends_a_streak(host, clock):
    host.win(host.start_daily())
    clock.advance(days=2)
    assert record(host).streak == 0


def test_each_server_has_its_own_fleets(tmp_path):
    databases = [open_folder(tmp_path / name)[0] for name in "ab"]
    assert len({Dailies(database).seed(date(2030, 3, 1)) for database in databases}) == 2
