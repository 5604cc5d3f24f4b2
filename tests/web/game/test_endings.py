"""What a finished game tells its player, and where it leads."""

import pytest

from tests.helpers.site import IN_ROWS, TINY, sql, win


def test_the_margin_is_what_the_computer_would_really_have_needed(app, ann):
    page = ann.start(level="hard")
    (start,) = sql(app, "SELECT record, version FROM games")
    won = win(app, page)
    words = won.text("[data-margin]").split()
    assert words[:3] + words[4:] == ["The", "computer", "needed", "more", "shots."]
    fired = len(won.cells("fleet", "miss", "hit", "sunk"))

    # The same game again, in which the player only wastes time.
    sql(app, "UPDATE games SET record = ?, version = ?", *start)
    sql(app, "UPDATE seats SET finished = NULL")
    page = page.reload()
    for cell in won.cells("target", "water"):
        if page.status == "your-turn":
            page = page.fire(cell)
    assert len(page.cells("fleet", "miss", "hit", "sunk")) == fired + int(words[3])
    assert (page.text(".outcome"), page.text("[data-margin]")) == (
        "Defeat",
        "You needed 17 more hits.",
    )


def test_a_game_too_long_to_play_out_gives_its_margin_in_hits(app, ann):
    won = win(app, ann.start(TINY | {"width": "26", "height": "26"}, level="easy"))
    assert won.text("[data-margin]") == "The computer needed 2 more hits."


def test_the_figures_come_by_a_second_request_and_then_stay(app, ann):
    end = ann.hunt(".aa.").fire_all(["A1", "A2", "A4", "A3"])
    assert sql(app, "SELECT * FROM reviews") == []
    assert "Accuracy 50%" in end.follow("[data-figures]").text(".ending")
    assert "The admiral takes" in end.reload().text(".ending")


def test_a_personal_best_beats_the_earlier_wins_that_count_at_that_level(app, ann):
    ends = [
        win(app, ann.start(level="easy"), misses=1),
        win(app, ann.start(), misses=1),
        win(app, ann.start().press("Hint")),
        win(app, ann.start()),
    ]
    assert [bool(end.reload().all(".best")) for end in ends] == [True, False, False, True]


def test_three_straight_wins_at_a_level_offer_the_next(app, ann):
    def offered(level, lose=False):
        page = ann.start(TINY | {"width": "9", "height": "9"}, level=level)
        return (page.press("Yes, resign") if lose else win(app, page)).text("[name=move_up]")

    assert [offered("easy"), offered("easy"), offered("easy", lose=True)] == [""] * 3
    assert [offered("easy"), offered("medium"), offered("medium")] == [""] * 3
    assert offered("medium") == "3 wins: try Hard"
    harder = ann.get("/history").follow("#finished tr:nth-child(2) th a").press("[name=move_up]")
    assert "Hard" in harder.text(".game-head")
    assert [offered("admiral") for _ in range(3)] == [""] * 3


def test_rematches_keep_a_score_and_history_names_the_opponent(ann, bob):
    host = ann.start(TINY, mode="friend", player="Ann")
    guest = bob.get(host.one("#invite")["href"]).press("[name=start]", player="<Bo>")
    for loser in (bob, ann, bob):
        end = loser.get(guest.url).press("Yes, resign")
        offer = end.press("Rematch").press("[name=start]")
        guest = (ann if loser is bob else bob).get(offer.url).press("[name=start]")
    assert "Ann 2, <Bo> 1" in ann.get(end.url).text(".game-head")
    assert "Ann 2, <Bo> 1" in guest.text(".game-head")
    names = [each.get("/history").all("#finished th a")[0].text for each in (ann, bob)]
    assert names == ["Against <Bo>", "Against Ann"]


def test_the_two_sinkings_are_told_apart(ann):
    one_cell = TINY | {"width": "2", "height": "1", "ships-4-size": "1"}
    cues = set()
    for _ in range(12):
        page = ann.start(one_cell, level="easy").fire("A1")
        cues |= {
            (p["data-cue"], page.text(f"[data-cue={p['data-cue']}] b"))
            for p in page.all(".log [data-cue^=sunk]")
        }
    assert cues == {("sunk", "sunk Destroyer"), ("sunk-yours", "sunk your Destroyer")}


def test_a_long_run_is_told_by_its_length_and_its_last_shot(ann):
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
    assert won.follow("#review").text("dd:contains('in one try') b").isdigit()

    solo = ann.hunt(".aa.").fire_all(["A2", "A3"])
    sql(app, "UPDATE seats SET set_aside = NULL")  # So that History reviews it first.
    ann.get("/history")
    assert solo.reload().follow("[data-figures]").text("[data-margin]").split()[3] in ("2", "3")
