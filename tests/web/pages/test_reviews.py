import re

import pytest

from tests.helpers.site import sql
from webapp.play.analysis import reviews


@pytest.fixture
def finished(ann):
    return ann.hunt(".aa.").fire_all(["A1", "A2", "A4", "A3"])


def test_the_review_gives_the_figures_and_steps_through_the_shots(finished):
    page = finished.follow("a#review")
    summary = page.one("[data-accuracy]")
    assert (summary["data-accuracy"], summary["data-luck"]) == ("50.0", "0.17")
    assert [cell.text for cell in page.all("#target td")] == ["33", "67", "67", "33"]
    assert "Chance 33%; the best was 67%, at A2." in page.text(".log")
    page = page.follow("[data-step=ArrowRight]")
    assert (page.cells("target", "miss"), page.one(".chosen")["data-cell"]) == (["A1"], "A2")
    assert "hit with number 2, 4." in page.text("details")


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
    assert "Shot 1 of 1" in page.follow(".choices a:not([aria-current])").text(".log")
    assert "No shots" in ann.start().press("Yes, resign").follow("#review").text()


def test_a_large_board_says_that_its_estimate_is_cheaper(ann):
    page = ann.start(width="26", height="26").fire("A1").press("Yes, resign").follow("#review")
    assert "cheaper estimate" in page.text("[data-accuracy]")


def test_a_share_link_is_read_only_and_can_be_ended(ann, bob, finished):
    tabs = [finished.follow("#review") for _ in range(2)]
    page = tabs[0].press("Make a read-only link")
    link = page.one("#share")["href"]
    assert tabs[1].press("Make a read-only link").one("#share")["href"] == link
    shared = bob.get(link)
    assert (shared.one("[data-accuracy]")["data-accuracy"], shared.all("form")) == ("50.0", [])
    assert finished.url not in shared.response.text
    second = page.press("Stop sharing").press("Make a read-only link").one("#share")["href"]
    assert (bob.get(link).code, bob.get(second).code) == (404, 200)
    ann.get("/history").press("Yes, delete it")
    assert bob.get(second).code == 404


def test_an_unfinished_game_has_no_review_and_cannot_be_shared(ann):
    page = ann.start()
    assert ann.get(page.url + "/review").code == 404
    assert ann.post(page.url + "/share", page.form("Hint")[1]).code == 404


def test_the_review_starts_with_its_summary_and_cycles_through_the_costly_shots(finished):
    page, visited = finished.follow("#review"), []
    assert page.all("main section")[0].has_attr("data-accuracy")
    for _ in range(3):
        page = page.follow("[data-step=costly]")
        visited.append(page.one(".chosen")["data-cell"])
    assert visited == ["A2", "A4", "A1"]


def test_the_review_never_names_a_better_cell_of_the_same_percentage(ann):
    page = ann.start(mode="solo").fire_all(["E4", "D6", "G5", "F3", "C4"]).press("Yes, resign")
    lines = [ann.get(f"{page.url}/review?step={n}").text(".log") for n in range(1, 6)]
    assert any("within a point" in line for line in lines)
    for line in lines:
        percentages = re.findall(r"\d+%", line)
        assert len(set(percentages)) == len(percentages)


def test_making_a_link_keeps_the_place_in_the_review(ann):
    end = ann.start().fire_all(["A1", "B2", "C3"]).press("Yes, resign")
    page = ann.get(f"{end.url}/review?side=1&step=2")
    for label in ("Make a read-only link", "Stop sharing"):
        page = page.press(label)
        assert (page.text("[aria-current]"), page.text(".who")) == (
            "Computer (won)",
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
