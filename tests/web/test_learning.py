import json

import pytest

from tests.support.site import TINY, sql
from webapp.play import review
from webapp.rules.cells import Direction, Placement, format_cell, parse_cell


@pytest.fixture
def finished(ann):
    return ann.hunt(".aa.").fire_all(["A1", "A2", "A4", "A3"])


def win(app, page, misses=0):
    """Reads the enemy fleet from the database, as no player could."""
    ((text,),) = sql(app, "SELECT record FROM games WHERE id = ?", page.url.split("/")[-1])
    record = json.loads(text)
    ships = [
        format_cell(cell)
        for (start, way), (_, size) in zip(record["layouts"][1], record["ships"], strict=True)
        for cell in Placement(parse_cell(start), Direction(way), size).cells
    ]
    water = [cell for cell in page.cells("target", "unknown") if cell not in ships]
    return page.fire_all(water[:misses] + ships)


def test_the_review_gives_the_figures_and_steps_through_the_shots(finished):
    page = finished.follow("a#review")
    summary = page.one("[data-accuracy]")
    assert (summary["data-accuracy"], summary["data-luck"]) == ("50.0", "0.17")
    assert [cell.text for cell in page.all("#target td")] == ["33", "67", "67", "33"]
    assert "Its chance was 33%. The best on offer was 67%, at A2." in page.text(".log")
    page = page.follow("[data-step=ArrowRight]")
    assert (page.cells("target", "miss"), page.one(".chosen")["data-cell"]) == (["A1"], "A2")
    assert "hit with number 2, 4." in page.text("details")


def test_a_review_is_worked_out_once_and_not_by_the_winning_shot(app, finished, monkeypatch):
    assert sql(app, "SELECT * FROM reviews") == []
    first = finished.follow("#review")
    with monkeypatch.context() as patch:
        patch.delattr(review, "work_out")
        assert first.reload().text() == first.text()
    sql(app, "UPDATE reviews SET figures = 'damaged'")
    assert first.reload().text() == first.text()


def test_either_side_can_be_reviewed_even_with_no_shots(ann):
    page = ann.start().fire("A1").press("Yes, resign").follow("#review")
    assert "Shot 1 of 1" in page.follow(".choices a:not([aria-current])").text(".log")
    assert "No shots" in ann.start().press("Yes, resign").follow("#review").text()


def test_a_large_board_says_that_its_estimate_is_cheaper(ann):
    page = ann.start(width="26", height="26").fire("A1").press("Yes, resign").follow("#review")
    assert "cheaper estimate" in page.text("[data-accuracy]")


def test_a_share_link_is_read_only_and_can_be_ended(ann, bob, finished):
    page = finished.follow("#review").press("Make a read-only link")
    link = page.one("#share")["href"]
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


def test_the_records_count_only_classic_games_played_out_unassisted(app, ann):
    win(app, ann.start(level="easy"))
    win(app, ann.start(), misses=3)
    win(app, ann.start().press("Hint"))
    ann.start().press("Yes, resign")
    win(app, ann.start(TINY, mode="solo"))
    page = ann.get("/history")
    assert [cell.text for cell in page.all("#records tr")[1].find_all()] == [
        "Easy",
        "2",
        "0",
        "18.5",
        "17",
    ]
    assert (len(page.all("#records tr")), len(page.all("#finished tr"))) == (2, 6)
    assert len(page.all(".chart circle")) == len(page.all("details li")) == 2


def test_the_history_is_paged_and_deleting_it_spares_games_in_progress(app, ann):
    playing, page = ann.start(), ann.start(TINY)
    for _ in range(21):
        page = page.press("Yes, resign").press("Rematch, new fleet")
    history = ann.get("/history")
    assert [
        len(each.all("#finished td a")) for each in (history, history.follow("[rel=next]"))
    ] == [20, 1]
    assert "No finished games" in history.press("Yes, delete it").text()
    assert (playing.reload().code, sql(app, "SELECT count(*) FROM games")) == (200, [(2,)])


def test_the_adviser_follows_a_game_refuses_the_impossible_and_undoes_a_slip(ann):
    page = ann.start(TINY, url="/adviser/new")
    assert page.text("#suggestion") == "B2"
    page = page.press("Hit", cell="a1")
    refused = page.press("Sunk Destroyer", cell="C3")
    assert "cannot sink at C3" in refused.text("[data-notice]")
    assert (refused.one("#cell")["value"], refused.text(".answers")) == ("C3", "A1 hit")
    slip = refused.press("Miss", cell="A2")
    assert (slip.text("#suggestion"), slip.one("[data-cell=B1]").text) == ("B1", "100")
    assert page.press("Miss", cell="B1").code == 409
    end = slip.press("Undo the last answer").press("Sunk Destroyer", cell="A2")
    assert "Every ship is sunk, in 2 shots" in end.text(".log")


def test_the_adviser_asks_for_names_when_every_hit_has_one(ann):
    page = ann.start(url="/adviser/new", name_hits="y").press("Hit Carrier", cell="A1")
    assert "no Carrier could lie there" in page.press("Hit Carrier", cell="B2").text(
        "[data-notice]"
    )
