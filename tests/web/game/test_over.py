"""The page of a finished game."""

import re
from typing import get_args

import pytest

from tests.helpers.site import IN_ROWS, TINY, fleet_cells, sql, win
from webapp.play import scenes


def test_a_win_gives_its_margin_in_shots_and_a_defeat_in_hits(app, ann):
    won = win(app, ann.start(level="hard"))
    assert re.fullmatch(r"The computer needed \d+ more shots\.", won.text("[data-margin]"))
    page = ann.start(level="hard")
    ships = fleet_cells(app, page)
    for cell in page.cells("target", "unknown"):
        if page.status == "your-turn" and cell not in ships:
            page = page.fire(cell)
    assert page.text(".outcome") == "You lost"
    assert page.text("[data-margin]") == "You needed 17 more hits."


def test_each_kind_of_ending_has_its_own_sentence(app, ann, monkeypatch):
    page, sentences = win(app, ann.start(TINY, mode="solo")), set()
    codes = get_args(scenes.EndingCode)
    for code in codes:
        monkeypatch.setattr(scenes, "ending_code", lambda _match, code=code: code)
        sentences.add(page.reload().text("[data-margin]"))
    assert len(sentences - {""}) == len(codes) >= 3


def test_a_game_too_long_to_play_out_gives_its_margin_in_hits(app, ann):
    won = win(app, ann.start(TINY | {"width": "26", "height": "26"}, level="easy"))
    assert won.text("[data-margin]") == "That was close! The computer needed 2 more hits."


def test_the_figures_come_by_a_second_request_and_then_stay(app, ann):
    end = ann.hunt(".aa.").fire_all(["A1", "A2", "A4", "A3"])
    assert sql(app, "SELECT * FROM reviews") == []
    assert "Your accuracy was 50%." in end.follow("[data-figures]").text(".ending")
    assert "The Admiral needs" in end.reload().text(".ending")


def test_only_a_personal_best_is_announced(app, ann):
    ends = [win(app, ann.start(level="easy")) for _ in range(2)]
    assert [bool(end.all(".best")) for end in ends] == [True, False]


def test_the_ladder_shows_the_levels_beaten_and_a_win_offers_the_next(app, ann):
    def beaten(page):
        return [rung["data-level"] for rung in page.all(".ladder [data-beaten]")]

    won = win(app, ann.start(level="medium"))
    assert (beaten(won), won.text("[name=move_up]")) == (["medium"], "Next: Hard")
    lost = won.press("[name=move_up]").press("Yes, resign")
    assert lost.one(".ladder [aria-current]")["data-level"] == "hard"
    assert (beaten(lost), lost.all("[name=move_up]")) == (["medium"], [])
    assert not win(app, ann.start(mode="solo")).all(".ladder")


def test_the_fleet_is_downloaded_from_the_ending_and_not_from_the_battle(ann):
    game = ann.start(TINY)
    assert not game.all("a[download]")
    assert game.press("Yes, resign").follow("a[download]").response.text.count(".") == 7


def test_rematches_keep_a_score_and_history_names_the_opponent(ann, bob):
    host = ann.start(TINY, mode="friend", player="Ann")
    guest = bob.get(host.one("#invite")["href"]).press("[name=start]", player="<Bo>")
    for loser in (bob, ann, bob):
        end = loser.get(guest.url).press("Yes, resign")
        offer = end.press("Rematch").press("[name=start]")
        guest = (ann if loser is bob else bob).get(offer.url).press("[name=start]")
    assert "Ann leads by 2–1." in ann.get(end.url).text(".game-head")
    assert "Ann leads by 2–1." in guest.text(".game-head")
    names = [each.get("/history").all("#finished .about a")[0].text for each in (ann, bob)]
    assert names == ["Against <Bo>", "Against Ann"]


def test_sinking_a_ship_and_losing_a_ship_have_different_cues(ann):
    one_cell = TINY | {"width": "2", "height": "1", "ships-4-size": "1"}
    cues = set()
    for _ in range(12):
        page = ann.start(one_cell, level="easy").fire("A1")
        cues |= {
            (p["data-cue"], page.text(f"[data-cue={p['data-cue']}] .sunk")[3:])
            for p in page.all(".log [data-cue^=sunk]")
        }
    assert cues == {("sunk", "sank the Destroyer!"), ("sunk-yours", "sank your Destroyer!")}


def test_a_turn_of_several_shots_names_each_sinking_and_counts_the_rest(ann, bob):
    host = ann.start(IN_ROWS, mode="friend", turn="again", player="Ann")
    guest = bob.get(host.one("#invite")["href"]).press("[name=start]", IN_ROWS)
    mine = host.reload().fire_all(["E1", "E2", "A1", "D1", "D2", "D3", "J9"])
    assert mine.text(".yours") == "You: J9 miss."
    assert guest.reload().text(".theirs > :not(.unseen)") == (
        "Ann: E2 sank your Destroyer! D3 sank your Submarine! 6 hits in 7 shots."
    )


@pytest.mark.parametrize(
    ("options", "words"), [({}, "Ships may touch."), ({"no_touch": "y"}, "Ships may not touch")]
)
def test_the_page_states_the_rules(ann, options, words):
    assert words in ann.start(options).text(".rules-line")


def test_the_admiral_plays_a_fleet_only_for_a_page_that_shows_its_score(app, ann, monkeypatch):
    won = win(app, ann.start(TINY))
    with monkeypatch.context() as patch:
        patch.delattr("webapp.play.analysis.reviews.referee")
        assert "accuracy" in won.follow("[data-figures]").text("#figures")
    assert won.follow("#review").text("[data-admiral] b").isdigit()

    solo = ann.hunt(".aa.").fire_all(["A2", "A3"])
    sql(app, "UPDATE seats SET set_aside = NULL")  # History reviews only games that count.
    ann.get("/history")
    assert solo.reload().follow("[data-figures]").text("[data-admiral]").split()[3] in ("2", "3")
