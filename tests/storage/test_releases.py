"""What earlier releases stored opens whole. Never edit the fixtures: users have such files."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers.site import Visitor, sql
from webapp.play.modes import MODES
from webapp.play.turns import fire
from webapp.rules.cells import format_cell, parse_cell
from webapp.storage.games import upgrades
from webapp.storage.games.records import parse_adviser_game, parse_match
from webapp.storage.sqlite.files import FILE_NAME

RELEASES = Path(__file__).parent / "releases"
PAGES = [
    json.loads(line) for line in (RELEASES / "schema_1_every_stage.jsonl").read_text().splitlines()
]
URLS = {page["what"]: page["url"] for page in PAGES}
SIGNS = {"unknown": "?", "water": ".", "ship": "#", "miss": "o", "hit": "x", "sunk": "X"}
WRITTEN = 1_798_213_600  # Much later, the purge would rightly take the unfinished games.


@pytest.fixture
def restore(tmp_path, make_app, monkeypatch):
    """Starts today's site on a dump, and gives a script for each old cookie."""
    monkeypatch.setattr(time, "time", lambda: WRITTEN)

    def browsers(dump, *cookies, then=""):
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
            connection.executescript((RELEASES / dump).read_text("utf-8") + then)
        app = make_app()
        visitors = {cookie: Visitor(app, accept="*/*") for cookie in cookies}
        for cookie, visitor in visitors.items():
            visitor.client.set_cookie("battleship", cookie.ljust(43, "-"))
        return visitors

    return browsers


@pytest.fixture
def old(restore):
    return restore("schema_1_every_stage.sql", "ann", "bob", "stranger")


def shown(page):
    found = {"code": page.code}
    for name in ("data-status", "data-accuracy", "data-luck"):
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
    assert "assisted" in games[1].text(".game-head")
    assert ann.get("/history").follow("#finished th a").text("h1") == "You won in 4 moves"
    ((share,),) = sql(ann.app, "SELECT secret FROM links WHERE kind = 'share'")
    assert ann.get(f"/shared/{share}").one("[data-accuracy]")["data-accuracy"] == "50.0"
    assert ann.get("/adviser").text(".answers") == "E5 hit"
    assert ann.get("/new").one("[name=level][checked]")["value"] == "admiral"


def test_every_mode_and_stage_shows_what_it_showed_in_release_1(old, monkeypatch):
    monkeypatch.delattr(
        "webapp.play.analysis.reviews.judge_shots"
    )  # The stored review is the one shown.
    for page in PAGES:
        assert shown(old[page["who"]].get(page["url"])) == page["shows"], page["what"]
    assert sql(old["ann"].app, "PRAGMA foreign_key_check") == []


def test_the_history_of_release_1_keeps_its_records_and_results(old):
    page = old["ann"].get("/history")
    assert page.rows("#records") == [
        ["Hard", "1", "0", "19.0", "19"],
        ["Admiral", "0", "1", "–", "–"],
        ["Solo", "1", "0", "21.0", "21"],
        ["A friend, by link", "1", "0", "17.0", "17"],
    ]
    assert page.text("#finished th a").startswith("Against Bo " * 3 + "Åsa and Bo " * 2 + "Solo")
    assert [row[1:] for row in page.rows("#finished")] == [
        ["Closed", "0", "Review"],
        ["Won (resigned)", "0", "Review"],
        ["Won", "17", "97%"],
        ["Played (resigned)", "0", "Review"],
        ["Played", "8", "Review"],
        ["Lost (resigned)", "1", "Review"],
        ["Won", "21", "93%"],
        ["Won (other rules)", "20", "Review"],
        ["Won (assisted)", "17", "Review"],
        ["Lost (resigned)", "1", "Review"],
        ["Lost", "42", "23%"],
        ["Won", "19", "94%"],
    ]


def test_the_games_of_release_1_go_on(old):
    ann, bob, stranger = old.values()
    assert ann.get(URLS["computer, hint shown"]).all(".suggested")
    for who, what in [
        (ann, "computer, new"),
        (ann, "solo, playing"),
        (ann, "hotseat, second player's turn"),
        (bob, "friend, playing"),
    ]:
        page = who.get(URLS[what]).fire("F6").reload()
        assert "F6" in page.cells("target", "miss", "hit", "sunk"), what
    assert stranger.get(URLS["invitation"]).press("[name=start]").text("h1") == "Waiting for Åsa"
    joined = bob.get(URLS["friend, won, rematch offered"]).press("Join the rematch")
    assert joined.press("[name=start]").url == URLS["friend, rematch, one fleet placed"]
    assert bob.get(URLS["friend, resigned, rematch cancelled"]).press("Rematch").code == 200
    ann.get("/history").press("Yes, delete it")
    assert sql(ann.app, "SELECT id FROM games WHERE id NOT IN (SELECT game FROM seats)") == []


def test_an_advisers_page_left_open_in_release_1_is_stale_and_then_goes_on(old):
    stale = old["ann"].get("/adviser").press("Undo the last answer", version="3")
    assert stale.code == 409
    page = stale.press("Miss", cell="J10")
    assert page.text(".answers li") == "E5 miss A1 hit Destroyer A2 sunk Destroyer J10 miss"


@pytest.mark.parametrize("junk", ["'{'", "x'fffe'", "'7'"])
def test_damage_does_not_stop_an_upgrade(restore, junk):
    damage = (
        f"UPDATE games SET record = {junk} WHERE '/games/' || id = '{URLS['solo, new']}';"
        f"UPDATE session_values SET value = {junk} WHERE name = 'adviser';"
    )
    (ann,) = restore("schema_1_every_stage.sql", "ann", then=damage).values()
    urls = (URLS["solo, new"], URLS["solo, playing"], "/adviser")
    assert [ann.get(url).code for url in urls] == [410, 200, 200]


def test_a_further_format_takes_one_more_step(old, monkeypatch):
    app = old["ann"].app
    monkeypatch.setattr(upgrades, "STEPS", [*upgrades.STEPS, lambda data: data | {"width": 20}])
    monkeypatch.setattr(upgrades, "FORMAT", upgrades.FORMAT + 1)
    old["ann"].start()
    records = sql(app, "SELECT CAST(record AS BLOB) FROM games")
    assert {parse_match(record, MODES).game.rules.width for (record,) in records} == {20}
    records = sql(app, "SELECT CAST(record AS BLOB) FROM advisers")
    assert [parse_adviser_game(record).view.rules.width for (record,) in records] == [20, 20]


def test_a_game_against_an_admiral_that_believed_nothing_goes_on_as_it_would_have():
    match = parse_match((RELEASES / "record_format_3_admiral.json").read_bytes(), MODES)
    for cell in ("J1", "J2", "J3"):
        match = fire(match, 0, parse_cell(cell))
    assert " ".join(map(format_cell, match.game.shots[-5::2])) == "E8 F8 G8"


def test_a_record_without_a_score_starts_one(app, ann):
    game = ann.start()
    older = "json_set(json_remove(record, '$.seats[0].wins'), '$.format', 2, '$.shoot_again', 0)"
    sql(app, f"UPDATE games SET record = {older}")
    assert game.fire("A1").code == 200


def test_a_cookie_of_release_1_is_the_players_first_device(old):
    ann, bob, _ = old.values()
    link = ann.get("/devices").press("[name=link]").one("#device-link")["href"]
    bob.get(link).press("[name=start]").press("Unlink")
    urls = {page["url"] for page in PAGES if page["shows"]["code"] == 200}
    assert {bob.get(url).code for url in urls} == {200}
    assert ann.get(URLS["solo, playing"]).code == 404


def test_what_the_admiral_had_forgotten_stays_forgotten(restore):
    forgot = "INSERT INTO session_values SELECT id, 'forgotten_until', '1.9e9' FROM players;"
    (ann,) = restore("schema_1_every_stage.sql", "ann", then=forgot).values()
    assert "The admiral has forgotten you." in ann.get("/history").text()
