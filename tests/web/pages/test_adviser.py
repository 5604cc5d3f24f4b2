from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.helpers.site import TINY, Visitor, sql
from webapp.rules import adviser_game


def test_the_adviser_follows_a_game_refuses_impossible_answers_and_undoes_a_mistake(ann):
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


@pytest.mark.parametrize("earlier", [0, 1])
def test_of_six_answers_at_once_one_counts_and_the_rest_are_stale(ann, monkeypatch, earlier):
    page = ann.get("/adviser")
    page = page.press("Miss", cell="J10") if earlier else page
    all_have_read, check_answer = Barrier(6), adviser_game.check_answer
    monkeypatch.setattr(
        adviser_game, "check_answer", lambda *args: (all_have_read.wait(9), check_answer(*args))[1]
    )
    forms = [(ann.twin(), page.form("Miss", {"cell": f"A{col}"})) for col in range(1, 7)]
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda each: each[0].post(*each[1]), forms))
    assert sorted(answer.code for answer in answers) == [200] + [409] * 5
    assert {answer.text(".answers") for answer in answers} == {page.reload().text(".answers")}
    assert len(page.reload().all(".answers li")) == earlier + 1


def test_an_old_tab_cannot_undo_an_answer_that_it_never_showed(ann):
    old_tab = ann.get("/adviser").press("Miss", cell="A1")
    old_tab.reload().press("Undo the last answer").press("Miss", cell="C3")
    refused = old_tab.press("Undo the last answer")
    assert (refused.code, refused.text(".answers")) == (409, "C3 miss")


def test_an_old_tab_cannot_write_into_a_new_game(ann):
    old_tab = ann.get("/adviser")
    ann.start(TINY, url="/adviser/new")
    refused = old_tab.press("Miss", cell="A1")
    assert (refused.code, refused.all(".answers li")) == (409, [])


def test_each_browser_has_its_own_adviser_and_a_damaged_game_starts_again(app, ann, bob):
    ann.get("/adviser").press("Miss", cell="A1")
    assert not bob.get("/adviser").all(".answers li")
    sql(app, "UPDATE advisers SET record = '{'")
    assert ann.get("/adviser").press("Hit", cell="B2").text(".answers") == "B2 hit"


def test_an_old_rules_form_does_not_wipe_answers_given_since(ann):
    old_tab = ann.get("/adviser/new")
    ann.get("/adviser").press("Miss", cell="D4")
    refused = old_tab.press("[value=quick]").press("[name=start]")
    assert (refused.code, refused.text(".answers")) == (409, "D4 miss")


def test_an_advisers_first_answer_counts_as_a_new_game(make_app):
    app = make_app(NEW_GAME_RATE="1/hour")
    assert Visitor(app).get("/adviser").press("Miss").press("Miss").code == 200
    assert Visitor(app).get("/adviser").press("Miss").code == 429


def test_undo_puts_the_undone_cell_back(ann):
    page = ann.get("/adviser?cell=B2").press("Miss").press("Undo the last answer")
    assert page.one(".chosen")["data-cell"] == "B2"
    assert page.press("Hit").text(".answers") == "B2 hit"


def test_a_new_game_without_a_version_is_refused_and_changes_nothing(app, ann):
    ann.get("/adviser").press("Miss", cell="D4")
    before = sql(app, "SELECT * FROM advisers")
    refused = ann.start(TINY, url="/adviser/new", version=None)
    assert (refused.code, refused.text(".answers")) == (409, "D4 miss")
    assert sql(app, "SELECT * FROM advisers") == before
