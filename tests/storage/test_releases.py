"""Data that earlier releases stored still opens.

Never edit the files in `releases`: users have such files. Each .sql file is a dump of a database,
and the .jsonl file of the same name records what the release's pages showed.
"""

import json

import pytest

from tests.helpers.site import Visitor, sql, win
from tests.storage.stored import RELEASES, load_dump
from webapp.play.modes import MODES
from webapp.play.turns import fire
from webapp.rules.cells import format_cell, parse_cell
from webapp.rules.ruleset import CLASSIC
from webapp.storage.games import upgrades
from webapp.storage.games.records import parse_adviser_game, parse_match


def read_pages(name):
    lines = (RELEASES / name).read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


PAGES_1 = read_pages("schema_1_every_stage.jsonl")
PAGES_7 = read_pages("schema_7_every_stage.jsonl")
URLS_1 = {page["what"]: page["url"] for page in PAGES_1}
URLS_7 = {page["what"]: page["url"] for page in PAGES_7}
(TURN_OVER,) = (page for page in PAGES_1 if page["what"] == "hotseat, turn over")
SIGNS = {"unknown": "?", "water": ".", "ship": "#", "miss": "o", "hit": "x", "sunk": "X"}
# The tests run just after a dump was written. Later, its links and games would have expired.
WRITTEN_1 = 1_798_213_600
WRITTEN_7 = 1_798_545_660


@pytest.fixture
def restore(tmp_path, make_app, monkeypatch):
    """Starts the site on a dump, and returns a browser for each of the dump's cookies."""

    def browsers(dump, *cookies, then="", now=WRITTEN_1):
        monkeypatch.setattr("time.time", lambda: now)
        load_dump(tmp_path, dump, then)
        app = make_app()
        visitors = {cookie: Visitor(app) for cookie in cookies}
        for cookie, visitor in visitors.items():
            visitor.client.set_cookie("battleship", cookie.ljust(43, "-"))
        return visitors

    return browsers


@pytest.fixture
def schema_1(restore):
    return restore("schema_1_every_stage.sql", "ann", "bob", "stranger")


@pytest.fixture
def schema_7(restore):
    cookies = ("ann", "ann-phone", "bob", "cat", "stranger")
    return restore("schema_7_every_stage.sql", *cookies, now=WRITTEN_7)


def take_device(page):
    """Goes past the hand-over screen, if the page is one."""
    return page.press("I have the device") if page.all("[data-status=handover]") else page


def cells_marked(sign, picture):
    cells = set()
    for row, signs in enumerate(picture.split()):
        cells |= {(row, col) for col, found in enumerate(signs) if found == sign}
    return cells


def check_pages(visitors, pages):
    for expected in pages:
        page = visitors[expected["who"]].get(expected["url"])
        if expected["shows"].get("data-status") != "handover":
            page = take_device(page)
        found = shown(page)
        if page.all("[data-placing]"):  # The setup form adds random ships to the stored ones.
            pairs = zip(found["fleet"], expected["shows"]["fleet"], strict=True)
            found["fleet"] = "".join("." if then == "." else now for now, then in pairs)
        assert found == expected["shows"], expected["what"]
    assert sql(visitors["ann"].app, "PRAGMA foreign_key_check") == []


def shown(page):
    found = {"code": page.code}
    for name in ("data-status", "data-accuracy", "data-luck", "data-volley", "data-par"):
        for tag in page.all(f"[{name}]"):
            found[name] = tag[name]
    for grid in ("target", "fleet"):
        if rows := page.all(f"#{grid} tr")[1:]:
            found[grid] = " ".join(
                "".join(SIGNS[cell["data-state"]] for cell in row.select("td")) for row in rows
            )
    return found


def test_a_database_of_release_1_opens_whole(restore):
    (ann,) = restore("schema_1_few_games.sql", "release-1").values()
    games = [ann.get(link["href"]) for link in ann.get("/").all(".games a")]
    assert [game.status for game in games] == ["handover", "your-turn", "waiting", "waiting"]
    assert games[2].all("#invite")
    assert games[3].text("h1") == "Waiting for Bob"
    assert games[1].cells("target", "miss", "hit", "sunk") == ["A1", "B2"]
    assert "with hints" in games[1].text(".game-head")
    assert ann.get("/history").follow("#finished .about a").text(".tally") == "4 shots"
    ((share,),) = sql(ann.app, "SELECT secret FROM links WHERE kind = 'share'")
    assert ann.get(f"/shared/{share}").one("[data-accuracy]")["data-accuracy"] == "50.0"
    assert ann.get("/adviser").text(".answers") == "E5 hit"
    assert ann.get("/new").one("[name=level][checked]")["value"] == "admiral"


def test_every_mode_and_stage_shows_what_it_showed_in_release_1(schema_1, monkeypatch):
    # With this function gone, only the stored review can be shown.
    monkeypatch.delattr("webapp.play.analysis.reviews.judge_shots")
    check_pages(schema_1, [page for page in PAGES_1 if page != TURN_OVER])


def test_a_shared_device_that_release_1_left_after_a_turn_goes_to_the_next_player(schema_1):
    """The recorded page is shown only straight after the shot, so it is compared with the game."""
    ann, shows = schema_1["ann"], TURN_OVER["shows"]
    query = "SELECT CAST(record AS BLOB) FROM games WHERE '/games/' || id = ?"
    ((record,),) = sql(ann.app, query, TURN_OVER["url"])
    match = parse_match(record, MODES)
    assert (match.person(0).has_device, match.game.turn) == (True, 1)
    ships = {cell for ship in match.game.layout(0) for cell in ship.cells}
    assert ships == cells_marked("#", shows["fleet"])
    assert set(match.game.shots) == cells_marked("x", shows["target"])
    page = ann.get(TURN_OVER["url"]).press("I have the device")
    assert (page.status, page.cells("fleet", "miss", "hit", "sunk")) == ("your-turn", ["A1"])


def test_the_history_of_release_1_keeps_its_records_and_results(schema_1):
    page = schema_1["ann"].get("/history")
    assert page.records() == [
        "Hard You won 1 of 1 game. Best win: 19 shots",
        "Admiral You won 0 of 1 game.",
        "Solo You won 1 of 1 game. Best win: 21 shots",
        "A friend, by link You won 1 of 1 game. Best win: 17 shots",
    ]
    assert page.text("#finished .about a").startswith(
        "Against Bo " * 3 + "Åsa and Bo " * 2 + "Solo"
    )
    assert page.finished(".result", ".length", ".reason", "small") == [
        "Closed 0 shots",
        "Won 0 shots Your opponent resigned.",
        "Won 17 shots 97% accuracy",
        "Played 0 shots A player resigned.",
        "Played 8 shots",
        "Lost 1 shot You resigned.",
        "Won 21 shots 93% accuracy",
        "Won 20 shots Only Classic rules earn a trophy.",
        "Won 17 shots You played with hints.",
        "Lost 1 shot You resigned.",
        "Lost 42 shots 23% accuracy",
        "Won 19 shots 94% accuracy",
    ]


def test_the_games_of_release_1_go_on(schema_1):
    ann, bob, stranger = schema_1.values()
    assert ann.get(URLS_1["computer, hint shown"]).all(".suggested")
    for who, what in [
        (ann, "computer, new"),
        (ann, "solo, playing"),
        (ann, "hotseat, second player's turn"),
        (bob, "friend, playing"),
    ]:
        page = take_device(who.get(URLS_1[what])).fire("F6")
        assert "F6" in page.cells("target", "miss", "hit", "sunk"), what
    assert stranger.get(URLS_1["invitation"]).press("[name=start]").text("h1") == "Waiting for Åsa"
    joined = bob.get(URLS_1["friend, won, rematch offered"]).press("Join the rematch")
    assert joined.press("[name=start]").url == URLS_1["friend, rematch, one fleet placed"]
    assert bob.get(URLS_1["friend, resigned, rematch cancelled"]).press("Rematch").code == 200
    ann.get("/history").press("Yes, delete it")
    assert sql(ann.app, "SELECT id FROM games WHERE id NOT IN (SELECT game FROM seats)") == []


def test_an_advisers_page_left_open_in_release_1_is_stale_and_then_goes_on(schema_1):
    stale = schema_1["ann"].get("/adviser").press("Undo the last answer", version="3")
    assert stale.code == 409
    page = stale.press("Miss", cell="J10")
    assert page.text(".answers li") == "E5 miss A1 hit Destroyer A2 sunk Destroyer J10 miss"


@pytest.mark.parametrize("junk", ["'{'", "x'fffe'", "'7'"])
def test_damage_does_not_stop_an_upgrade(restore, junk):
    damage = (
        f"UPDATE games SET record = {junk} WHERE '/games/' || id = '{URLS_1['solo, new']}';"
        f"UPDATE session_values SET value = {junk} WHERE name = 'adviser';"
    )
    (ann,) = restore("schema_1_every_stage.sql", "ann", then=damage).values()
    urls = (URLS_1["solo, new"], URLS_1["solo, playing"], "/adviser")
    assert [ann.get(url).code for url in urls] == [410, 200, 200]


def test_a_new_record_format_needs_only_one_more_upgrade_step(schema_1, monkeypatch):
    app = schema_1["ann"].app
    monkeypatch.setattr(upgrades, "STEPS", [*upgrades.STEPS, lambda data: data | {"width": 20}])
    monkeypatch.setattr(upgrades, "FORMAT", upgrades.FORMAT + 1)
    schema_1["ann"].start()
    records = sql(app, "SELECT CAST(record AS BLOB) FROM games")
    assert {parse_match(record, MODES).game.rules.width for (record,) in records} == {20}
    records = sql(app, "SELECT CAST(record AS BLOB) FROM advisers")
    assert [parse_adviser_game(record).view.rules.width for (record,) in records] == [20, 20]


def test_an_admiral_of_record_format_3_fires_the_same_shots_as_before():
    match = parse_match((RELEASES / "record_format_3_admiral.json").read_bytes(), MODES)
    for cell in ("J1", "J2", "J3"):
        match = fire(match, 0, parse_cell(cell))
    assert " ".join(map(format_cell, match.game.shots[-5::2])) == "E8 F8 G8"


def test_a_record_of_format_2_has_no_rematch_score_and_can_be_played(app, ann):
    game = ann.start()
    older = "json_set(json_remove(record, '$.seats[0].wins'), '$.format', 2, '$.shoot_again', 0)"
    ships = json.dumps(CLASSIC.ships)
    sql(app, f"UPDATE games SET record = json_set({older}, '$.ships', json(?))", ships)
    assert game.fire("A1").code == 200


def test_a_cookie_of_release_1_is_the_players_first_device(schema_1):
    ann, bob, _ = schema_1.values()
    link = ann.get("/devices").press("[name=link]").one("#device-link")["href"]
    bob.get(link).press("[name=start]").press("Yes, unlink it")
    urls = {page["url"] for page in PAGES_1 if page["shows"]["code"] == 200}
    assert {bob.get(url).code for url in urls} == {200}
    assert ann.get(URLS_1["solo, playing"]).code == 404


def test_what_the_admiral_had_forgotten_stays_forgotten(restore):
    forgot = "INSERT INTO session_values SELECT id, 'forgotten_until', '1.9e9' FROM players;"
    (ann,) = restore("schema_1_every_stage.sql", "ann", then=forgot).values()
    assert "The Admiral has forgotten you." in ann.get("/history").text()


def test_every_mode_and_stage_shows_what_it_showed_with_schema_7(schema_7, monkeypatch):
    monkeypatch.delattr("webapp.play.analysis.reviews.judge_shots")
    check_pages(schema_7, PAGES_7)


def test_schema_7_keeps_the_history_the_streak_and_the_setup(schema_7):
    ann = schema_7["ann"]
    history = ann.get("/history")
    assert history.records() == [
        "Hard You won 1 of 1 game. Best win: 19 shots",
        "Admiral You won 0 of 1 game.",
        "Solo You won 2 of 2 games. Best win: 20 shots Average win: 21 shots",
    ]
    assert len(history.finished()) == 13
    assert ann.get("/daily").one("[data-streak]")["data-streak"] == "2"
    setup = ann.get("/new").form("[name=start]")[1]
    remembered = [setup[name] for name in ("level", "width", "turn", "ships-4-start")]
    assert remembered == ["easy", "12", "again", "E1"]


def test_the_games_of_schema_7_go_on(schema_7):
    for who, what in [
        ("ann", "computer, new"),
        ("ann", "computer, hint shown"),
        ("ann", "computer, russian rules"),
        ("ann-phone", "solo, playing"),
        ("ann", "the phone's game, on the other device"),
        ("ann", "hotseat, second player's turn"),
        ("bob", "friend, playing"),
    ]:
        page = take_device(schema_7[who].get(URLS_7[what])).fire("F6")
        assert "F6" in page.cells("target", "miss", "hit", "sunk"), what
    salvo = schema_7["ann"].get(URLS_7["salvo, playing"])
    salvo = salvo.press("[name=fire]", cell=["J1", "J2", "J3", "J4", "J5"])
    assert len(salvo.cells("target", "unknown")) == 90
    joined = schema_7["bob"].get(URLS_7["friend, lost, rematch offered"]).press("Join the rematch")
    assert joined.press("[name=start]").url == URLS_7["friend, rematch, one fleet placed"]


def test_the_admiral_of_schema_7_fires_the_same_shots_as_before(schema_7):
    page = schema_7["ann"].get(URLS_7["admiral with memory"]).fire_all(["J1", "J2", "J3"])
    assert page.cells("fleet", "miss", "hit", "sunk") == ["E5", "F5", "G4", "H3"]


def test_the_attempts_of_schema_7_can_be_finished(schema_7):
    ann, _, bob, cat, _ = schema_7.values()
    assert win(bob.app, bob.get(URLS_7["daily, playing"])).status == "won"
    assert bob.get("/daily").one("[data-streak]")["data-streak"] == "1"
    win(cat.app, cat.get(URLS_7["challenge, playing"]))
    scores = ann.get(URLS_7["challenge, its maker's page"]).rows("table")
    assert sorted(scores) == [
        ["Bo", "18 shots", "Bo beat you."],
        ["Cat", "18 shots", "Cat beat you."],
        ["You", "19 shots", ""],
    ]


def test_both_advisers_games_of_schema_7_go_on(schema_7):
    page = schema_7["ann"].get("/adviser").press("Miss", cell="J1")
    assert page.text(".answers li") == "E5 miss A1 hit J1 miss"
    assert page.press("Switch to the next").text(".answers li") == "J10 miss"


def test_the_invitation_and_the_challenge_link_of_schema_7_start_games(schema_7):
    stranger = schema_7["stranger"]
    assert stranger.get(URLS_7["invitation"]).press("[name=start]").text("h1") == "Waiting for Åsa"
    assert stranger.get(URLS_7["challenge link"]).press("[name=start]").status == "your-turn"


@pytest.mark.parametrize("link", ["device link", "recovery link"])
def test_a_link_of_schema_7_gives_a_new_browser_the_players_games(schema_7, link):
    stranger = schema_7["stranger"]
    stranger.get(URLS_7[link]).press("[name=start]")
    assert stranger.get(URLS_7["computer, won"]).status == "won"
