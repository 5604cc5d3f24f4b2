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
    assert "You sank every ship in 2 shots" in end.text(".advice")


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


def answer_all(page, answers):
    for each in answers.split(", "):
        cell, label = each.split(" ", 1)
        page = page.press(label, cell=cell)
    return page


@pytest.mark.parametrize("preset", ["classic", "salvo"])
def test_an_earlier_slip_can_be_changed_and_the_other_answers_stay(ann, preset):
    page = ann.start(url=f"/adviser/new?preset={preset}")
    refused = answer_all(page, "A2 Miss, E5 Miss, F6 Hit, G7 Miss, H8 Miss, B1 Miss, A1 Hit")
    assert (refused.code, refused.text("#slips button")) == (422, "B1 was a hit A2 was a hit")
    assert [cell["data-cell"] for cell in refused.all(".suspect")] == ["A2", "B1"]
    fixed = refused.press("A2 was a hit")
    assert fixed.text(".answers li") == "A2 hit E5 miss F6 hit G7 miss H8 miss B1 miss A1 hit"
    assert fixed.all("#slips") == []
    assert refused.press("B1 was a hit").code == 409


@pytest.mark.parametrize("correction", ["E5 hit", "J9 hit", "Z99 hit", "A2", "A2 sunk-9", "?"])
def test_a_correction_that_does_not_help_changes_nothing(ann, correction):
    refused = answer_all(ann.get("/adviser"), "A2 Miss, E5 Miss, B1 Miss, A1 Hit")
    again = refused.press("A2 was a hit", correction=correction)
    assert (again.code, again.text(".answers li")) == (422, "A2 miss E5 miss B1 miss")


def test_the_adviser_says_when_no_slip_fits_and_when_it_could_not_try_them_all(ann, monkeypatch):
    page = ann.get("/adviser").press("Miss", cell="E5")
    assert "would not help" in page.press("Sunk Carrier", cell="A1").text("#slips")
    assert page.press("Hit", cell="E5").all("#slips") == []
    monkeypatch.setattr("webapp.rules.slips.REPLAY_WORK", 10**6)
    assert "did not try every" in page.press("Sunk Carrier", cell="A1").text("#slips")


def test_undo_keeps_lost_ships_lost_and_each_turn_keeps_its_size(ann):
    page = ann.start(url="/adviser/new?preset=salvo")
    for label in ["Miss"] * 5 + ["I lost a ship"] + ["Miss"] * 4 + ["I lost a ship"]:
        page = page.press(label)
    for _ in range(5):
        page = page.press("Undo the last answer")
    still_due = []
    for _ in range(6):
        assert page.text("#afloat") == "3"
        still_due.append(len(page.text("#suggestion").split()))
        page = page.press("Miss")
    assert still_due == [1, 4, 3, 2, 1, 3]
