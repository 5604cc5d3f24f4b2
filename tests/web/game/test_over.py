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
    assert page.text(".outcome") == "Defeat"
    assert page.text("[data-margin]") == "You needed 17 more hits."


def test_each_kind_of_ending_has_its_own_headline(app, ann, monkeypatch):
    page, headlines = win(app, ann.start(TINY, mode="solo")), set()
    codes = get_args(scenes.EndingCode)
    for code in codes:
        monkeypatch.setattr(scenes, "_ending_code", lambda _match, code=code: code)
        headlines.add(page.reload().text("h1"))
    assert len(headlines - {""}) == len(codes) >= 3


def test_a_game_too_long_to_play_out_gives_its_margin_in_hits(app, ann):
    won = win(app, ann.start(TINY | {"width": "26", "height": "26"}, level="easy"))
    assert won.text("[data-margin]") == "The computer needed 2 more hits."


def test_the_figures_come_by_a_second_request_and_then_stay(app, ann):
    end = ann.hunt(".aa.").fire_all(["A1", "A2", "A4", "A3"])
    assert sql(app, "SELECT * FROM reviews") == []
    assert "Accuracy 50%" in end.follow("[data-figures]").text(".ending")
    assert "The admiral takes" in end.reload().text(".ending")


def test_only_a_personal_best_is_announced(app, ann):
    ends = [win(app, ann.start(level="easy")) for _ in range(2)]
    assert [bool(end.all(".best")) for end in ends] == [True, False]


def test_the_third_win_in_a_row_has_a_button_for_the_next_level(app, ann):
    ends = [win(app, ann.start(TINY | {"width": "9", "height": "9"})) for _ in range(3)]
    assert [end.text("[name=move_up]") for end in ends] == ["", "", "3 wins: try Hard"]
    harder = ann.get("/history").follow("#finished li:first-child .about a").press("[name=move_up]")
    assert "Hard" in harder.text(".game-head")


def test_rematches_keep_a_score_and_history_names_the_opponent(ann, bob):
    host = ann.start(TINY, mode="friend", player="Ann")
    guest = bob.get(host.one("#invite")["href"]).press("[name=start]", player="<Bo>")
    for loser in (bob, ann, bob):
        end = loser.get(guest.url).press("Yes, resign")
        offer = end.press("Rematch").press("[name=start]")
        guest = (ann if loser is bob else bob).get(offer.url).press("[name=start]")
    assert "Ann 2, <Bo> 1" in ann.get(end.url).text(".game-head")
    assert "Ann 2, <Bo> 1" in guest.text(".game-head")
    names = [each.get("/history").all("#finished .about a")[0].text for each in (ann, bob)]
    assert names == ["Against <Bo>", "Against Ann"]


def test_sinking_a_ship_and_losing_a_ship_have_different_cues(ann):
    one_cell = TINY | {"width": "2", "height": "1", "ships-4-size": "1"}
    cues = set()
    for _ in range(12):
        page = ann.start(one_cell, level="easy").fire("A1")
        cues |= {
            (p["data-cue"], page.text(f"[data-cue={p['data-cue']}] b"))
            for p in page.all(".log [data-cue^=sunk]")
        }
    assert cues == {("sunk", "sunk Destroyer"), ("sunk-yours", "sunk your Destroyer")}


def test_a_long_run_of_shots_is_shown_as_its_length_and_its_last_shot(ann):
    long_ship = TINY | {"width": "8", "height": "1", "ships-4-size": "8"}
    page = ann.start(long_ship, turn="again").fire_all(f"A{col}" for col in range(1, 8))
    assert page.text(".yours") == "You: 7 shots in a row, ending A7 hit."


@pytest.mark.parametrize(
    ("options", "words"),
    [({}, "ships may touch"), ({"no_touch": "y", "name_hits": "y"}, "no touching, hits are named")],
)
def test_the_page_states_the_options(ann, options, words):
    assert words in ann.start(options).text(".game-head")


def test_an_invitations_preview_gives_nothing_away(ann, bob):
    previews = []
    for choices in (IN_ROWS | {"player": "Ann"}, TINY | {"player": "Bo"}):
        page = bob.get(ann.start(choices, mode="friend").one("#invite")["href"])
        previews.append(page.all("title, meta"))
    assert previews[0] == previews[1]
    with bob.client.get(page.one("[property='og:image']")["content"]) as image:
        assert image.mimetype == "image/png"


def test_the_admiral_plays_a_fleet_only_for_a_page_that_shows_its_score(app, ann, monkeypatch):
    won = win(app, ann.start(TINY))
    with monkeypatch.context() as patch:
        patch.delattr("webapp.play.analysis.reviews.referee")
        assert "Accuracy" in won.follow("[data-figures]").text("#figures")
    assert won.follow("#review").text("[data-admiral] b").isdigit()

    solo = ann.hunt(".aa.").fire_all(["A2", "A3"])
    sql(app, "UPDATE seats SET set_aside = NULL")  # History reviews only games that count.
    ann.get("/history")
    assert solo.reload().follow("[data-figures]").text("[data-margin]").split()[3] in ("2", "3")
