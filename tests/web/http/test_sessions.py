"""Games are kept on the server, so a browser cannot read, undo or lose them."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from tests.helpers.site import IN_ROWS, Visitor, sql
from webapp import create_app
from webapp.play import turns
from webapp.storage.games.upgrades import FORMAT
from webapp.storage.sqlite.migrating import LATEST_VERSION

ROWS_A_TO_E = [[f"{row}1", "across"] for row in "ABCDE"]
ELSEWHERE = [["A1", "across"], ["D7", "across"], ["C1", "down"], ["B8", "across"], ["F5", "across"]]


def set_layout(app, side, layout):
    ((text,),) = sql(app, "SELECT record FROM games")
    record = json.loads(text)
    record["layouts"][side] = layout
    sql(app, "UPDATE games SET record = ?", json.dumps(record))


def everything_sent(visitor, urls):
    responses = [visitor.client.get(url) for url in urls]
    return [
        (
            each.status_code,
            [h for h in each.headers if h[0] not in ("Date", "Set-Cookie")],
            re.sub(r'(token|key)" value="[^"]+', "", each.text),
        )
        for each in responses
    ]


@pytest.mark.parametrize("mode", ["computer", "solo", "friend"])
def test_nothing_sent_depends_on_where_the_unhit_enemy_ships_are(app, ann, bob, mode):
    page = ann.start(IN_ROWS, mode=mode, turn="again")
    if mode == "friend":
        bob.get(page.one("#invite")["href"]).press("[name=start]")
    set_layout(app, 1, ROWS_A_TO_E)
    page = page.reload().fire_all(["A1", "A2", "A3", "A4", "A5", "J10"])
    if mode != "friend":
        page.press("Hint")
    urls = [
        "/",
        "/history",
        *(page.url + end for end in ("", "/version", "/fleet.txt", "/review", "/review?side=1")),
    ]
    before = everything_sent(ann, urls)
    set_layout(app, 1, ELSEWHERE)
    assert everything_sent(ann, urls) == before
    seed = json.loads(sql(app, "SELECT record FROM games")[0][0])["seed"]
    assert str(seed) not in str(before)


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "admiral"])
def test_the_computers_shot_does_not_depend_on_the_hidden_fleet(app, ann, level):
    page = ann.start(level=level)
    stored, replies = sql(app, "SELECT record, version FROM games")[0], set()
    for layout in (ROWS_A_TO_E, ELSEWHERE, [[f"F{n}", "down"] for n in range(6, 11)]):
        sql(app, "UPDATE games SET record = ?, version = ?", *stored)
        set_layout(app, 0, layout)
        replies.add(page.press("[value=A1]", key=None).one("#fleet .latest")["data-cell"])
    assert len(replies) == 1


def test_the_cookie_is_a_random_id_that_lasts_a_year_and_is_not_stored(app, ann):
    ann.get("/")
    cookie = ann.client.get_cookie("battleship")
    assert (cookie.http_only, cookie.same_site, cookie.secure, cookie.max_age) == (
        True,
        "Lax",
        False,
        365 * 86400,
    )
    ann.start().fire("A1")
    assert ann.client.get_cookie("battleship").value == cookie.value
    assert cookie.value not in str(sql(app, "SELECT * FROM players"))


def test_a_reload_a_second_tab_and_a_restart_leave_the_game_as_it_was(ann, make_app):
    page = ann.start().fire("A1")
    restarted = ann.twin(make_app())
    for window in (ann, ann.twin(), restarted):
        assert window.get(page.url).all(".board") == page.all(".board")
    assert restarted.post(*page.form("[value=B2]")).code == 200


def test_a_tab_left_open_for_days_can_still_fire(ann, monkeypatch):
    page, later = ann.start(), time.time() + 3 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    assert page.fire("A1").code == 200


def test_a_double_click_a_stale_form_or_an_old_cookie_gives_no_extra_shot(ann):
    first = ann.start()
    old_cookie = ann.twin()
    after = first.fire("A1")
    for window, cell in ((ann, "A1"), (ann, "B2"), (old_cookie, "C3")):
        page = window.post(*first.form(f"[value={cell}]", {"key": None}))
        assert (page.code, page.all(".board")) == (409, after.all(".board"))


def test_of_twenty_shots_at_once_one_counts_and_the_others_reveal_nothing(ann):
    page = ann.start()
    shots = [(ann.twin(), page.form(f"[value={row}{col}]")) for row in "AB" for col in range(1, 11)]
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda shot: shot[0].post(*shot[1]), shots))
    assert sorted(answer.code for answer in answers) == [200] + [409] * 19
    fired = page.reload().cells("target", "miss", "hit")
    assert len(fired) == 1
    assert all(answer.cells("target", "miss", "hit") == fired for answer in answers)


def test_a_resignation_that_races_with_a_shot_still_resigns(ann, monkeypatch):
    page, resign = ann.start(), turns.resign
    with ThreadPoolExecutor(1) as pool:

        def overtaken(*arguments):
            wait([pool.submit(ann.twin().post, *page.form("[value=A1]"))], timeout=0.3)
            return resign(*arguments)

        monkeypatch.setattr(turns, "resign", overtaken)
        end = page.press("Yes, resign")
    assert (end.code, end.status, page.reload().status) == (200, "lost", "lost")


def test_a_real_server_gives_each_game_its_own_seed_and_fleets(tmp_path):
    for _restart in range(2):
        ann = Visitor(create_app({"DATA_DIR": tmp_path, "TESTING": True}))
        ann.start(url="/").press("Yes, resign").press("Rematch")
    records = [json.loads(text) for (text,) in sql(ann.app, "SELECT record FROM games")]
    assert len({record["seed"] for record in records}) == 4
    assert len({str(record["layouts"]) for record in records}) == 4


def test_the_same_source_of_randomness_gives_the_same_game(make_app):
    ends = [Visitor(make_app()).start().fire("A1").press("Yes, resign") for _ in range(2)]
    assert ends[0].all(".board") == ends[1].all(".board")


def test_another_browser_gets_a_404_with_a_way_back(ann, bob):
    page = ann.start()
    token = bob.get("/").one("main [name=csrf_token]")["value"]
    for end in ("", "/version", "/fleet.txt", "/review", "/place"):
        assert bob.get(page.url + end).code == 404
    for end in ("", "/resign", "/hint", "/discard", "/rematch", "/share", "/close", "/handover"):
        refused = bob.post(page.url + end, {"csrf_token": token, "version": "1", "cell": "A1"})
        assert (refused.code, refused.one("main a.primary")["href"]) == (404, "/")


def test_a_form_without_its_token_changes_nothing_and_replaces_no_cookie(ann, bob):
    page = ann.start()
    assert page.press("[value=A1]", csrf_token="").code == 400
    refused = bob.post(*page.form("[value=A1]"))
    assert (refused.code, "Set-Cookie" in refused.response.headers) == (400, False)
    assert len(page.reload().cells("target", "unknown")) == 100


def test_viewing_pages_writes_nothing(app, ann):
    for url in ("/", "/new", "/validate?sample=game1.txt", "/history", "/adviser", "/how-to-play"):
        assert ann.get(url).code == 200
    ann.get("/new").press("Shuffle")
    assert sql(app, "SELECT * FROM players") == []


def test_the_schema_and_the_record_carry_a_version(app, ann):
    ann.start()
    assert sql(app, "PRAGMA user_version") == [(LATEST_VERSION,)]
    assert sql(app, "SELECT json_extract(record, '$.format') FROM games") == [(FORMAT,)]


def test_starting_a_game_renews_the_cookie(ann):
    response = ann.client.post("/", data=ann.get("/").form("[name=start]")[1])
    assert any("Max-Age=31536000" in each for each in response.headers.getlist("Set-Cookie"))
