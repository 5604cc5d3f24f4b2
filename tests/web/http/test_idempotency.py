"""A form that is sent twice acts once."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.helpers.site import TINY, Visitor, sql
from tests.helpers.tour import WAYS, in_a_table_cell, reach
from webapp.storage.players import idempotency_keys
from webapp.web.http import idempotency

TABLES = (
    "games",
    "seats",
    "advisers",
    "rematches",
    "session_values",
    "links",
    "attempts",
    "devices",
)


def stored(app):
    return [sql(app, f"SELECT * FROM {table}") for table in TABLES]


@pytest.mark.parametrize("name", WAYS)
def test_every_button_acts_once_and_its_second_press_ends_on_no_error_page(app, name):
    page = reach(app, name)
    assert buttons_of(page)
    for index in range(len(buttons_of(page))):
        button = buttons_of(page)[index]
        url, fields = page.form(button)
        first = page.visitor.client.post(url, data=fields)
        after_one = stored(app)
        second = page.visitor.client.post(url, data=fields)
        assert stored(app) == after_one, button
        if first.status_code == 303:
            assert (second.status_code, second.location) == (303, first.location), button
            assert page.visitor.get(first.location).code == 200
            page = reach(app, name)


def buttons_of(page):
    part = "body" if page.url == "/" else "main"  # Every page has the same footer.
    buttons = page.all(f"{part} form[method=post] button:not([type=button]):not([disabled])")
    return [
        button
        for button in buttons
        if button.get("name") not in ("preset", "preview") and not in_a_table_cell(button)
    ]


@pytest.mark.parametrize("button", ["[name=start]", "Yes, discard it"])
def test_two_copies_at_the_same_moment_act_once(app, ann, monkeypatch, button):
    ann.start()
    form = ann.get("/").form(button)
    neither_has_acted, act = Barrier(2), idempotency._run_and_keep_key

    def act_together(*arguments):
        neither_has_acted.wait(9)
        return act(*arguments)

    monkeypatch.setattr(idempotency, "_run_and_keep_key", act_together)
    with ThreadPoolExecutor(2) as pool:
        pages = list(pool.map(lambda tab: tab.post(*form), [ann.twin(), ann.twin()]))
    assert [(page.code, page.url) for page in pages] == [(200, pages[0].url)] * 2
    assert len(sql(app, "SELECT id FROM games")) == (2 if "start" in button else 0)


def test_the_second_copy_of_a_move_without_a_key_is_stale(ann):
    page = ann.start()
    assert [page.press("Fire", cell="A1", key=None).code for _ in range(2)] == [200, 409]


def test_other_choices_a_fresh_page_or_no_key_make_another_game(ann):
    form = ann.get("/new")
    games = [
        form.press("[name=start]"),
        form.press("[name=start]", level="hard"),
        ann.start(),
        *(form.press("[name=start]", key=None) for _ in range(2)),
    ]
    assert len({game.url for game in games}) == 5


def test_a_key_leads_nobody_else_to_the_game(ann, bob):
    home = ann.get("/")
    game = home.press("[name=start]")
    other = bob.get("/").press("[name=start]", key=home.one("main [name=key]")["value"])
    assert (other.code, other.url == game.url) == (200, False)


def test_a_form_that_failed_can_be_sent_again_and_stored_nothing(make_app):
    ann = Visitor(make_app(MAX_GAMES=1))
    first, form = ann.start(level="easy"), ann.get("/new")
    assert form.press("[name=start]", level="hard").code == 429
    assert "Easy" in ann.get("/").text(".play")
    first.press("Yes, resign")
    assert form.press("[name=start]", level="hard").code == 200


def test_only_the_latest_idempotency_keys_are_kept(app, ann, monkeypatch):
    monkeypatch.setattr(idempotency_keys, "RECEIPTS_KEPT", 2)
    games = [ann.start(TINY) for _ in range(3)]
    kept = sql(app, "SELECT location FROM receipts ORDER BY rowid")
    assert kept == [(game.url,) for game in games[1:]]


def test_the_address_of_a_refused_form_leads_back_to_its_page(ann):
    game = ann.start()
    assert ann.get(game.url + "/resign").url == game.url
    assert ann.get("/history/delete").url == "/history"
    assert ann.client.put(game.url).status_code in (400, 405)
