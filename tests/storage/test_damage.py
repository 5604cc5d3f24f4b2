"""Damage to any stored value affects, at most, the record that holds it."""

import json
import os
import sqlite3
import zlib
from contextlib import closing
from random import Random
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest

from tests.helpers.rooms import enter, open_room
from tests.helpers.site import TINY, Visitor, sql, win
from webapp.bots.referee import referee
from webapp.storage.sqlite.files import FILE_NAME

# DAMAGE_ROUNDS=20 tries nearly everything, and takes several minutes.
ROUNDS = int(os.environ.get("DAMAGE_ROUNDS", "1"))
SQL_JUNK = [
    *("NULL", "'x'", "''", "-1", "0", "1", "2.5", "9e999", "1e15", "9223372036854775807"),
    *("x'ff00'", "CAST(x'ff' AS TEXT)", "'a' || char(10)", "'9999-12-31'", "'won'", "'friend'"),
]
JSON_JUNK = [
    *(None, True, -1, 0, 1, 2, 99, 10**9, 1.5, float("inf"), [], [[]], {}),
    *("", "x", "\ud800", "Z26", "sunk", "solo", "hotseat", "computer", "salvo", "9999-12-31"),
    *({"kind": "nobody"}, {"kind": "resigned", "side": 0}, {"kind": "closed", "side": 1}),
]
DEEP = "[" * 100_000


def path_of(link):
    return urlsplit(link["href"]).path


class StatusCache:
    """Gets the status codes of pages. Rendering is slow, and most damage misses most pages.

    A page is not rendered again if it wrote nothing and all its queries still give the same rows.
    """

    def __init__(self, database):
        self.database = database
        self.known = {}

    def get(self, visitor, url, **options):
        if known := self.known.get((visitor, url)):
            status, reads = known
            if all(repr(self.database.rows(*query)) == rows for query, rows in reads.items()):
                return status
        reads, real_rows = {}, self.database.rows

        def recording_rows(*query):
            rows = real_rows(*query)
            reads[query] = repr(rows)
            return rows

        changes = real_rows("SELECT total_changes()")
        with patch.object(self.database, "rows", recording_rows):
            status = visitor.client.get(url, **options).status_code
        if real_rows("SELECT total_changes()") == changes:
            self.known.setdefault((visitor, url), (status, reads))
        return status


class Site:
    """A site with a row in every table, and the pages and forms that read those rows."""

    def __init__(self, app, path):
        self.app, self.path = app, path
        self.ann, self.bob, twin = ann, bob, _ = Visitor(app), Visitor(app), Visitor(app)
        for each in (ann, twin):
            each.get("/adviser/new").press("[name=start]", TINY).press("Miss")
        link = ann.get("/devices").press("[name=link]").one("#device-link")
        twin.get(path_of(link)).press("[name=start]")
        recovery = ann.get("/devices").press("[name=recovery]").one(".link a")
        won = win(app, ann.start(TINY, level="admiral"))
        review = won.follow("#review").press("[action*=share] button")
        challenge = won.press("[name=challenge]").one("#challenge")
        win(app, bob.get(path_of(challenge)).press("[name=start]"))
        playing = ann.start(TINY, level="admiral")
        invited = bob.get(ann.start(TINY, mode="friend").one("#invite")["href"])
        friends = invited.press("[name=start]").press("Yes, resign")
        friends.press("Rematch")
        waiting = ann.start(TINY, mode="friend")
        shared = ann.start(TINY, mode="hotseat")
        win(app, ann.get("/daily").press("[name=start]"))
        room = open_room(ann)
        enter(room, "Ann", ann), enter(room, "Bob", bob)
        watch = room.press("Begin").all("a.watch")[0]
        Visitor(app).start(url="/opponent")
        friends.press("Oh no!")
        self.lists = (
            "/rooms",
            "/",
            "/history",
            "/adviser",
            "/new",
            "/daily",
            "/devices",
        )
        links = (link, recovery, challenge, review.one(".link a"), waiting.one("#invite"))
        self.links = [*map(path_of, (*links, watch)), room.url, "/opponent"]
        self.games = [f"/games/{game}" for (game,) in sql(app, "SELECT id FROM games")]
        self.forms = [
            (ann, playing.form("Fire", {"cell": "A1"})),
            (ann, shared.form("I have the device")),
            (ann, ann.get("/adviser").form("[name=undo]")),
            (ann, won.form("Rematch")),
            (bob, friends.form("Rematch")),
            (ann, room.form("Lock the room")),
            (bob, bob.get(self.links[1]).form("[name=start]")),
        ]
        ann.get("/healthz")
        self.bystander = Visitor(app).start(TINY)
        self.healthy = sqlite3.connect(":memory:")
        with self.connect() as database:
            database.backup(self.healthy)
        self.statuses = StatusCache(app.session_interface.database)
        self.survives("SELECT 'no damage'")  # This fills the cache with the healthy pages.

    def connect(self):
        connection = sqlite3.connect(self.path, isolation_level=None)
        connection.execute("PRAGMA synchronous = OFF")
        return closing(connection)

    def rows(self, table):
        """Returns an SQL condition for each row of the table, except the bystander's rows."""
        keys = [row[1] for row in sql(self.app, f"PRAGMA table_info({table})") if row[5]] or [
            "rowid"
        ]
        game = self.bystander.url.rpartition("/")[2]
        ((player,),) = sql(self.app, "SELECT player FROM seats WHERE game = ?", game)
        return [
            " AND ".join(f"{key} = {value!r}" for key, value in zip(keys, row, strict=False))
            for row in self.healthy.execute(f"SELECT {', '.join(keys)}, * FROM {table}")
            if game not in row and player not in row
        ]

    def survives(self, statement, *values):
        """Does some damage, checks that the site still works, and undoes the damage."""
        with self.connect() as database:
            database.execute("PRAGMA ignore_check_constraints = ON")
            try:
                database.execute(statement, values)
            except sqlite3.IntegrityError:
                return
            print(statement, str(values)[:2000])
            self._check_pages_and_forms()
            self.healthy.backup(database)

    def _check_pages_and_forms(self):
        status = self.statuses.get
        for url in self.lists:
            assert status(self.ann, url) == 200, url
        assert status(self.bob, "/history") == 200
        assert status(self.bystander.visitor, self.bystander.url) == 200
        for url in self.links:
            assert status(self.bob, url, follow_redirects=True) < 500, url
        for game in self.games:
            for url in (game, f"{game}/review", f"{game}/challenge", f"{game}/version"):
                assert status(self.ann, url, follow_redirects=True) < 500, url
        for visitor, (url, fields) in self.forms:
            assert visitor.client.post(url, data=fields).status_code < 500, url


ADMIRAL_GAMES = {}


def cached_referee(player, rules, layout, rng):
    """Every review has the admiral play a whole game. Playing each fleet once is enough here."""
    if (rules, layout) not in ADMIRAL_GAMES:
        ADMIRAL_GAMES[rules, layout] = referee(player, rules, layout, rng)
    return ADMIRAL_GAMES[rules, layout]


@pytest.fixture
def site(make_app, tmp_path, noon, monkeypatch):  # noqa: ARG001
    # Only what is stored matters here, so the reviews can be rough.
    for work in ("STEPS_WORK", "ADMIRAL_WORK"):
        monkeypatch.setattr(f"webapp.play.analysis.reviews.{work}", 0)
    monkeypatch.setattr("webapp.play.analysis.reviews.referee", cached_referee)
    rates = dict.fromkeys(("NEW_GAME_RATE", "COSTLY_RATE", "LINK_RATE"), "1000000/minute")
    site = Site(make_app(**rates), tmp_path / FILE_NAME)
    yield site
    site.healthy.close()


def test_every_column(site):
    rng = Random(0)
    for (table,) in sql(site.app, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        rows = site.rows(table)
        assert rows, f"Site stores nothing in {table}"
        for _, column, *_ in sql(site.app, f"PRAGMA table_info({table})"):
            for again in range(ROUNDS):
                junk = rng.choices([*SQL_JUNK, *[column] * 5], k=len(rows))
                junk[0] = junk[0] if again else "'x'"
                pairs = zip(rng.sample(rows, len(rows)), junk, strict=True)
                cases = " ".join(f"WHEN {row} THEN {value}" for row, value in pairs)
                site.survives(
                    f"UPDATE OR IGNORE {table} SET {column} = CASE {cases} ELSE {column} END"
                )


def damaged(value, rng):
    """Returns a copy of the value in which one part, at any depth, is junk."""
    if not value or not isinstance(value, dict | list) or rng.random() < 0.1:
        return rng.choice(JSON_JUNK)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy = value.copy()
    copy[key] = damaged(value[key], rng)
    return copy


@pytest.mark.parametrize(
    ("table", "column"), [("games", "record"), ("advisers", "record"), ("session_values", "value")]
)
def test_every_part_of_the_json(site, table, column):
    rng, rows = Random(0), site.rows(table)
    site.survives(f"UPDATE {table} SET {column} = ? WHERE {' OR '.join(rows)}", DEEP)
    stored = {row: sql(site.app, f"SELECT {column} FROM {table} WHERE {row}")[0][0] for row in rows}
    for _ in range(12 * ROUNDS):
        texts = [json.dumps(damaged(json.loads(text), rng)) for text in stored.values()]
        cases = " ".join(f"WHEN {row} THEN ?" for row in rows)
        site.survives(f"UPDATE {table} SET {column} = CASE {cases} ELSE {column} END", *texts)


@pytest.mark.parametrize(
    "change",
    [
        "json_set(record, '$.ending', json_object('kind', 'resigned', 'side', 0))",
        "json_set(record, '$.ending', json_object('kind', 'closed', 'side', 1))",
        """replace(record, '"seed":', '"seed":Infinity,"was":')""",
        "json_set(record, '$.mode', 'solo')",
        "json_set(record, '$.width', 1000000000)",
    ],
)
def test_a_damaged_game_is_shown_as_damaged_and_can_be_discarded(app, ann, change):
    game = ann.start()
    sql(app, f"UPDATE games SET record = {change}")
    assert (game.reload().code, ann.get("/").text(".games strong")) == (410, "A damaged game")
    assert ann.get("/").press("Yes, discard it").all(".games li") == []


def test_history_says_that_it_has_left_a_damaged_game_out(app, ann):
    broken, _ = (win(app, ann.start(TINY)) for _ in range(2))
    sql(app, "UPDATE seats SET finished = 'x' WHERE game = ?", broken.url.rpartition("/")[2])
    page = ann.get("/history")
    assert (len(page.finished()), page.text("[data-damaged]")[:14]) == (1, "1 damaged game")


@pytest.mark.parametrize(
    "answer", [["Z26", "miss", None], ["A1", "sunk", None], ["A1", "sunk", 9], ["A1", "hit", -1]]
)
def test_an_advisers_game_with_an_impossible_answer_begins_again(app, ann, answer):
    ann.get("/adviser").press("Miss")
    sql(
        app,
        "UPDATE advisers SET record = json_set(record, '$.volleys[0][0]', json(?))",
        json.dumps(answer),
    )
    assert len(ann.get("/adviser").cells("target", "unknown")) == 100


def test_a_review_that_unzips_to_junk_is_calculated_again(app, ann):
    review, rng = ann.hunt(".aa. ....").fire_all(["A1", "A2", "A3"]).follow("#review"), Random(0)
    ((figures,),) = sql(app, "SELECT figures FROM reviews")
    head, *maps = lines = zlib.decompress(figures).decode().splitlines()
    for junk in (
        [],
        ["junk"],
        [head],
        [head, "[[0]]", *maps[1:]],
        [DEEP, *maps],
        ["[3,[]]", *maps],
    ):
        sql(app, "UPDATE reviews SET figures = ?", zlib.compress("\n".join(junk).encode()))
        assert review.reload().text() == review.text()
    for _ in range(40 * ROUNDS):
        junk = damaged(list(map(json.loads, lines)), rng)
        parts = junk if isinstance(junk, list) else [junk]
        text = "\n".join(json.dumps(part, separators=(",", ":")) for part in parts)
        sql(app, "UPDATE reviews SET figures = ?", zlib.compress(text.encode()))
        assert ann.client.get(review.url).status_code == 200


def test_a_name_for_the_computer_does_not_break_the_history(app, ann):
    win(app, ann.start(TINY))
    sql(app, "UPDATE seats SET opponent = 'x'")
    assert ann.get("/history").text("#finished .about a") == "Medium"


@pytest.mark.parametrize("name", ["level", "setup", "hotseats"])
@pytest.mark.parametrize("junk", ['"x"', "null"])
def test_a_damaged_setting_counts_as_never_stored(app, ann, name, junk):
    ann.start(), ann.start(mode="hotseat")
    assert sql(app, "SELECT 1 FROM session_values WHERE name = ?", name)
    sql(app, "UPDATE session_values SET value = ? WHERE name = ?", junk, name)
    assert (ann.get("/").code, ann.start(mode="hotseat").status) == (200, "handover")
