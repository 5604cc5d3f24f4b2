from datetime import date
from itertools import cycle
from types import SimpleNamespace

import pytest

from tests.helpers.players import Player
from webapp.play import daily
from webapp.storage.games.dailies import Dailies
from webapp.storage.sqlite.folder import open_folder

pytestmark = pytest.mark.usefixtures("noon")


def test_a_day_has_one_fleet_for_everybody_and_the_next_day_has_another(host, guest, clock):
    fleet = host.start_daily().match.game.layout(1)
    assert guest.start_daily().match.game.layout(1) == fleet
    clock.advance(days=1)
    assert host.start_daily().match.game.layout(1) != fleet


def test_par_is_the_rounded_mean_of_several_games(host, monkeypatch):
    scores, played = cycle([40, 41, 45, 57]), []

    def referee(player, _rules, _fleet, rng):
        played.append((player.strategy, rng.random()))
        return SimpleNamespace(score=next(scores))

    monkeypatch.setattr(daily, "PAR_GAMES", 4)
    monkeypatch.setattr(daily, "referee", referee)
    assert daily.work_out_par(daily.fleet_of(host.dailies, host.today), "seed") == 46
    assert (len(played), len(set(played)), played[0][0]) == (4, 4, "admiral")


def test_other_scores_appear_after_five_players_have_sunk_the_fleet(database, host):
    host.resign(host.start_daily())
    for misses in (4, 0, 2, 3, 1):
        assert daily.scores_of(host.dailies, host.today, 18) is None
        player = Player(database, f"player {misses}")
        player.win(player.start_daily(), misses)
    scores = daily.scores_of(host.dailies, host.today, 18)
    assert (scores.players, scores.median, scores.beaten) == (5, 19, 3)


def test_the_bars_hide_the_best_score_and_mark_the_viewers_bar(database, host):
    for shots in (17, 34, 35, 39, 40, 65, 100):
        player = Player(database, f"player {shots}")
        player.win(player.start_daily(), misses=shots - 17)
    bars = daily.scores_of(host.dailies, host.today, 39).bars
    assert [bar for bar in bars if bar.players] == [
        (None, 34, 2, False),
        (35, 39, 2, True),
        (40, 44, 1, False),
        (65, None, 2, False),
    ]


@pytest.mark.parametrize(("finished", "late"), [("11:59", False), ("12:01", True)])
def test_a_finish_is_late_and_left_out_once_the_date_is_over_everywhere(
    host, clock, finished, late
):
    day, saved = host.today, host.start_daily()
    clock.set(f"2030-03-02T{finished}:00")
    assert host.win(saved).match.origin.late == late
    assert host.dailies.scores(day) == ([] if late else [17])


def test_each_server_has_its_own_fleets(tmp_path):
    databases = [open_folder(tmp_path / name)[0] for name in "ab"]
    assert len({Dailies(database).seed(date(2030, 3, 1)) for database in databases}) == 2
