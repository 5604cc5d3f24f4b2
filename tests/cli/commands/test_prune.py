import io
import sys

import pytest

from tests.helpers.site import TINY, sql
from tests.storage.stored import load_dump
from webapp.storage.sqlite.files import FILE_NAME
from webapp.storage.upkeep.pruning import Pruning
from webapp.storage.values import DAY


@pytest.fixture
def games(ann, bob, clock):
    """Ann left 100 days ago, after one game alone and one with Bob. Bob is still here."""
    clock.advance(days=-100)
    alone = ann.start(TINY).press("Yes, resign")
    invitation = ann.start(TINY, mode="friend").one("#invite")["href"]
    together = bob.get(invitation).press("[name=start]").press("Yes, resign")
    clock.advance(days=100)
    bob.get("/")
    return alone, together


@pytest.mark.parametrize("answer", ["", "\n", "n\n", "maybe\n"])
def test_it_says_what_would_go_and_deletes_nothing_without_a_yes(
    operator, games, monkeypatch, answer
):
    monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
    status, said = operator("prune", "--older-than", 99)
    assert (status, "1 of 2" in said, "their 2 games" in said) == (1, True, True)
    assert [game.reload().code for game in games] == [200, 200]


@pytest.mark.parametrize(("flags", "answer"), [([], "Y\n"), (["--yes"], "")])
def test_it_deletes_absent_players_and_leaves_an_opponents_copy(
    operator, app, games, monkeypatch, flags, answer
):
    monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
    for days in (101, 999_999_999):
        assert "0 of 2" in operator("prune", "--older-than", days, *flags)[1]
    assert operator("prune", "--older-than", 99, *flags)[0] == 0
    assert [game.reload().code for game in games] == [404, 200]
    assert [len(sql(app, f"SELECT * FROM {table}")) for table in ("players", "games")] == [1, 1]


def test_a_player_who_returns_while_it_asks_is_kept(games, ann, clock, tmp_path):
    pruning = Pruning(tmp_path / FILE_NAME, before=clock() - 99 * DAY)
    ann.get("/")
    pruning.run()
    assert (len(pruning.players), games[0].reload().code) == (1, 200)


def test_it_refuses_a_database_that_is_not_migrated_yet(operator, tmp_path):
    load_dump(tmp_path, "schema_7_every_stage.sql")
    status, said = operator("prune", "--older-than", 1, "--yes")
    assert (status, "another release" in said) == (2, True)
