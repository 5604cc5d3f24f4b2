import re

import pytest

from tests.helpers.site import TINY, sql, win
from webapp.play.analysis import reviews
from webapp.play.analysis.story import Aim, Kind, Luck, Moment, Plot, Story


@pytest.fixture
def finished(ann):
    return ann.hunt(".aa.").fire_all(["A1", "A2", "A4", "A3"])


def test_the_review_gives_the_figures_and_steps_through_the_shots(finished):
    page = finished.follow("a#review")
    summary = page.one("[data-accuracy]")
    assert (summary["data-accuracy"], summary["data-luck"]) == ("50.0", "0.17")
    assert [cell.text for cell in page.all("#target td")] == ["33", "67", "67", "33"]
    assert (
        page.text(".caption")
        == "Shot 1 of 4: A1 was a miss. Its chance to hit was 33%, but A2 had 67%."
    )
    page = page.follow("[data-step=ArrowRight]")
    assert (page.cells("target", "miss"), page.one(".chosen")["data-cell"]) == (["A1"], "A2")
    assert "You hit with these shots: 2 and 4." in page.text("#race details")


def test_the_review_leads_with_a_sentence_and_the_shots_that_mattered(finished):
    page = finished.follow("#review")
    assert page.all("main p")[0].text == "You sank the fleet in 4 shots."
    assert page.text(".moments b, .when") == "Missed chance Shot 3 Great shot Shot 4"
    page = page.follow("[data-moment=missed_chance]")
    assert page.one(".chosen")["data-cell"] == "A4"
    assert page.text("[aria-current=step] .why") == "Its chance to hit was 0%, but A3 had 100%."


def test_every_code_of_a_story_has_its_words(finished, monkeypatch):
    def told(story):
        def tell(_match, _side, review):
            return story._replace(moments=[Moment(kind, review.steps[-1]) for kind in Kind])

        monkeypatch.setattr("webapp.web.pages.reviews.tell", tell)
        return finished.follow("#review")

    story = Story(Plot.WON, 1, None, Luck.GOOD, [])
    stories = [story._replace(plot=plot) for plot in Plot]
    stories += [story._replace(aim=aim, luck=luck) for aim in Aim for luck in Luck]
    assert len({told(each).text(".story > p") for each in stories}) == len(stories)


def test_only_the_player_is_called_you(app, ann, bob):
    page = win(app, ann.start(TINY)).follow("#review")
    assert page.text(".headline").startswith("You won")
    assert (
        page.follow(".choices a:not([aria-current])").text(".headline")[:17] == "The computer lost"
    )
    shared = bob.get(page.press("Make a read-only link").one("#share")["href"])
    assert shared.text(".headline").startswith("The player won")
    assert not re.search(r"\bYour?\b", shared.text())


def test_a_shared_review_names_the_players_but_its_preview_does_not(ann, bob):
    host = ann.start(TINY, mode="friend", player="<i>{Zoe}")
    guest = bob.get(host.one("#invite")["href"]).press("[name=start]", player="Yuri")
    link = guest.press("Yes, resign").follow("#review").press("Make a read-only link")
    page = ann.get(link.one("#share")["href"] + "?side=0")
    assert page.text(".headline") == "<i>{Zoe} won when the other side resigned."
    assert page.all("[name=description]")
    assert page.one("[property='og:image']")["content"].count("preview.png") == 1
    assert not re.search("Zoe|Yuri", str(page.all("title, meta")))


def test_a_review_that_is_still_secret_has_a_preview_and_leads_to_the_daily(ann, bob, clock):
    clock.set("2030-03-01T21:00:00")
    review = ann.start(url="/daily").press("Yes, resign").follow("#review")
    page = bob.get(review.press("Make a read-only link").one("#share")["href"])
    assert (page.code, len(page.all("[property='og:image']"))) == (403, 1)
    assert "come back in 15 hours." in page.text()
    assert page.follow("main a").url == "/daily"


def test_a_review_is_computed_once_and_not_by_the_winning_shot(app, finished, monkeypatch):
    assert sql(app, "SELECT * FROM reviews") == []
    first = finished.follow("#review")
    with monkeypatch.context() as patch:
        patch.delattr(reviews, "judge_shots")
        assert first.reload().text() == first.text()
    sql(app, "UPDATE reviews SET figures = 'damaged'")
    assert first.reload().text() == first.text()


def test_a_review_by_an_older_method_is_computed_again(app, finished, monkeypatch):
    finished.follow("#review")
    monkeypatch.setattr(reviews, "METHOD", 99)
    finished.follow("#review")
    assert sql(app, "SELECT method FROM reviews") == [(99,)]


def test_a_solo_game_has_one_side_to_review_and_cannot_be_discarded_once_over(ann, finished):
    assert ann.get(finished.url + "/review?side=1").code == 404
    assert ann.post(finished.url + "/discard", finished.form("Rematch")[1]).code == 422


def test_either_side_can_be_reviewed_even_with_no_shots(ann):
    page = ann.start().fire("A1").press("Yes, resign").follow("#review")
    assert "Shot 1 of 1" in page.follow(".choices a:not([aria-current])").text(".caption")
    assert (
        "You resigned before your first shot."
        in ann.start().press("Yes, resign").follow("#review").text()
    )


def test_a_large_board_says_that_its_estimate_is_cheaper(ann):
    page = ann.start(width="26", height="26").fire("A1").press("Yes, resign").follow("#review")
    assert "rough estimates" in page.text("[data-accuracy]")


def test_a_share_link_is_read_only_and_can_be_ended(ann, bob, finished):
    tabs = [finished.follow("#review") for _ in range(2)]
    page = tabs[0].press("Make a read-only link")
    link = page.one("#share")["href"]
    assert tabs[1].press("Make a read-only link").one("#share")["href"] == link
    shared = bob.get(link)
    assert (shared.one("[data-accuracy]")["data-accuracy"], shared.all("main form")) == ("50.0", [])
    assert finished.url not in shared.response.text
    second = page.press("Stop sharing").press("Make a read-only link").one("#share")["href"]
    assert (bob.get(link).code, bob.get(second).code) == (404, 200)
    ann.get("/history").press("Yes, delete it")
    assert bob.get(second).code == 404


def test_an_unfinished_game_has_no_review_and_cannot_be_shared(ann):
    page = ann.start()
    assert ann.get(page.url + "/review").code == 404
    assert ann.post(page.url + "/share", page.form("Hint")[1]).code == 404


def test_the_review_cycles_through_the_missed_chances(finished):
    page, visited = finished.follow("#review"), []
    for _ in range(3):
        page = page.follow("[data-step=costly]")
        visited.append(page.one(".chosen")["data-cell"])
    assert visited == ["A2", "A4", "A1"]


def test_the_review_never_names_a_better_cell_of_the_same_percentage(ann):
    page = ann.start(mode="solo").fire_all(["E4", "D6", "G5", "F3", "C4"]).press("Yes, resign")
    lines = [ann.get(f"{page.url}/review?step={n}").text(".caption") for n in range(1, 6)]
    assert any("almost the best" in line for line in lines)
    for line in lines:
        percentages = re.findall(r"\d+%", line)
        assert len(set(percentages)) == len(percentages)


def test_making_a_link_keeps_the_place_in_the_review(ann):
    end = ann.start().fire_all(["A1", "B2", "C3"]).press("Yes, resign")
    page = ann.get(f"{end.url}/review?side=1&step=2")
    for label in ("Make a read-only link", "Stop sharing"):
        page = page.press(label)
        assert (page.text(".choices [aria-current]"), page.text(".caption b")) == (
            "The computer",
            "Shot 2 of 3:",
        )


def test_the_oldest_reviews_make_room_and_are_worked_out_again(app, ann, monkeypatch):
    monkeypatch.setattr("webapp.storage.games.reviews.MAX_CACHE_BYTES", 16_000)
    pages = [ann.hunt(".aa. ....").fire_all(["A2", "A3"]).follow("#review") for _ in range(3)]
    kept = [f"/games/{game}/review" for (game,) in sql(app, "SELECT game FROM reviews")]
    assert sorted(kept) == sorted(page.url for page in pages[1:])
    assert pages[0].reload().text() == pages[0].text()
    monkeypatch.setattr("webapp.storage.games.reviews.MIN_ROW_BYTES", 0)
    sql(app, "UPDATE reviews SET figures = zeroblob(16000)")
    pages[1].reload()
    assert len(sql(app, "SELECT game FROM reviews")) == 1
