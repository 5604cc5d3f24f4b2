import gzip
import io
import logging
import sqlite3
from contextlib import closing
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from werkzeug.test import create_environ, run_wsgi_app

from tests.helpers.site import TINY, Page, Visitor, fields_of, sql
from tests.helpers.tour import in_a_table_cell, pages_with_forms
from webapp.storage.games.store import Games
from webapp.storage.sqlite import database

FORWARDED = {
    "X-Forwarded-For": "192.0.2.7",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "games.example",
    "X-Forwarded-Prefix": "/play",
}


def test_the_health_check_sets_no_cookie_and_needs_the_database(app, ann):
    response = ann.client.get("/healthz")
    assert (response.status_code, "Set-Cookie" in response.headers) == (200, False)
    sql(app, "DROP TABLE games")
    assert ann.get("/healthz").code == 503


def test_static_files_are_cached_and_compressed(ann):
    url = ann.get("/").all("link[rel=stylesheet]")[0]["href"]
    with (
        ann.client.get(url) as plain,
        ann.client.get(url, headers={"Accept-Encoding": "gzip"}) as packed,
    ):
        assert gzip.decompress(packed.data) == plain.data
        assert packed.content_length == len(packed.data)
        assert "immutable" in packed.headers["Cache-Control"]
        assert "Set-Cookie" not in packed.headers


def test_forwarded_headers_are_trusted_only_when_configured(make_app):
    response = make_app().test_client().get("/", headers=FORWARDED)
    assert "Secure" not in response.headers["Set-Cookie"]
    assert "/play/" not in response.text

    client = make_app(PROXIES=1).test_client(use_cookies=False)
    response = client.get("/new", headers=FORWARDED)
    cookie, *attributes = response.headers["Set-Cookie"].split("; ")
    assert {"Secure", "Path=/play"} <= set(attributes)
    assert "Strict-Transport-Security" in response.headers
    _, form = Page(None, response).form("[name=start]", {"mode": "friend"})
    headers = FORWARDED | {"Cookie": cookie, "Referer": "https://games.example/play/new"}
    game = client.post("/new", data=form, headers=headers).location
    page = client.get(game.removeprefix("/play"), headers=headers).text
    assert 'href="https://games.example/play/join/' in page
    assert "localhost" not in page


def test_a_page_has_the_links_of_its_own_path_prefix(make_app):
    client = make_app(PROXIES=1).test_client()
    for prefix in ("", "/play", ""):
        page = client.get("/", headers={"X-Forwarded-Prefix": prefix}).text
        assert f'href="{prefix}/history"' in page
        assert f'src="{prefix}/static/' in page


def test_a_request_that_is_too_large_is_refused(ann):
    page = ann.get("/new").press("[name=start]", files=(io.BytesIO(b"." * 600_000), "a.txt"))
    assert (page.code, page.text("h1")) == (413, "Too large")
    assert "up to 512 KB" in page.text()


def test_games_in_progress_are_limited(make_app):
    ann = Visitor(make_app(MAX_GAMES=2))
    first, _, refused = ann.start(), ann.start(), ann.start()
    assert (refused.code, refused.text("h1")) == (429, "Too many games")
    first.press("Yes, resign")
    assert ann.start().code == 200


def test_rates_are_limited_by_address_and_apart_from_each_other(make_app):
    app = make_app(NEW_GAME_RATE="2/hour", COSTLY_RATE="1/hour", PROXIES=1)
    assert [Visitor(app).start(url="/").code for _ in range(3)] == [200, 200, 429]
    ann = Visitor(app)
    assert [ann.get("/adviser").code for _ in range(2)] == [200, 429]
    assert ann.get("/adviser", headers={"X-Forwarded-For": "192.0.2.8"}).code == 200


def test_an_ipv6_network_shares_one_limit_and_each_proxy_is_looked_past(make_app):
    ann = Visitor(make_app(COSTLY_RATE="1/hour", PROXIES=2))
    senders = (
        "2001:db8::1",
        "2001:db8::ffff:2",
        "2001:db8:0:1::1",
        "::ffff:192.0.2.1",
        "192.0.2.1",
    )
    forwarded = [{"X-Forwarded-For": f"{sender}, 192.0.2.99"} for sender in senders]
    assert [ann.get("/adviser", headers=each).code for each in forwarded] == [
        200,
        429,
        200,
        200,
        429,
    ]


@pytest.mark.parametrize(
    ("rate", "seconds", "words"),
    [("1/minute;5/day", 60, "in 1 minute."), ("1/minute;1/day", 86_400, "in 24 hours.")],
)
def test_a_refusal_says_how_long_to_wait(make_app, rate, seconds, words):
    ann = Visitor(make_app(NEW_GAME_RATE=rate))
    _, refused = ann.start(url="/"), ann.start(url="/")
    assert (refused.code, words in refused.text()) == (429, True)
    assert seconds - 30 < int(refused.response.headers["Retry-After"]) <= seconds


@pytest.mark.parametrize(
    ("headers", "words"),
    [({}, "did not say which page"), ({"Referer": "https://other.example/"}, "another site")],
)
def test_a_refused_referer_is_not_blamed_on_cookies(ann, headers, words):
    url, fields = ann.get("/").form("[name=start]")
    page = ann.post(url, fields, base_url="https://localhost", headers=headers)
    assert (page.code, words in page.text(), "cookies" in page.text()) == (400, True, False)


@pytest.mark.parametrize("header", ["HTTP_HOST", "HTTP_X_FORWARDED_HOST"])
def test_any_host_gets_a_working_page_or_a_clear_400(make_app, header):
    app = make_app(PROXIES=1)
    ann = Visitor(app)
    url = ann.start(TINY, mode="friend").url
    cookie = {"Cookie": f"battleship={ann.client.get_cookie('battleship').value}"}

    def answer(host):
        environ = create_environ(url, headers=cookie) | {header: host}
        body, status, _ = run_wsgi_app(app, environ, buffered=True)
        return int(status[:3]), b"".join(body).decode()

    for host in ("my_pc", "my_pc.lan:8000", "games.example.", "[::1]:81", "192.0.2.1", "xn--a"):
        status, page = answer(host)
        assert (status, f'href="http://{host}/join/' in page) == (200, True)
    for host in (
        "a..b",
        ".",
        "a" * 64,
        "a b",
        "a/b",
        "é",
        "a:b",
        "[::1",
        "[:::]",
        "a:99999",
        "a@b",
    ):
        status, page = answer(host)
        assert (status, "Host header" in page) == (400, True), host


def test_a_refused_upload_is_read_to_its_end_once_it_has_been_answered(ann):
    body = io.BytesIO(b"." * 5_000_000)
    response = ann.client.post("/validate", input_stream=body, content_type="multipart/form-data")
    assert (response.status_code, body.tell()) == (413, 0)
    response.close()
    assert body.tell() == 5_000_000


def test_a_class_of_forty_at_one_address_meets_no_limit(app):
    for _ in range(40):
        page = Visitor(app).start(TINY).press("Hint").press("Yes, resign")
        assert page.follow("#review").code == page.press("Rematch").code == 200


def test_a_locked_database_gives_a_503_and_loses_nothing(make_app, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    app = make_app()
    page = Visitor(app).start()
    with closing(sqlite3.connect(app.session_interface.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = page.fire("A1")
        assert (refused.code, refused.all(".board")) == (503, [])
    assert len(page.fire("A1").cells("target", "unknown")) == 99


def test_a_full_disk_gives_a_503_and_corrupts_nothing(app, ann):
    page = ann.start().fire("A1")
    store = app.session_interface.database
    store.row("PRAGMA max_page_count = 1")  # SQLite then fails just as it does on a full disk.
    home = ann.get("/")
    assert {home.press("[name=start]", key=None).code for _ in range(20)} == {200, 503}
    store.close()
    assert sql(app, "PRAGMA integrity_check") == [("ok",)]
    assert len(page.fire("A2").cells("target", "unknown")) == 98


@pytest.mark.parametrize(
    "damage",
    [
        "'{'",
        "x'fffe'",
        "'[]'",
        "json_set(record, '$.shots', 'A1 B1 A1')",
        "json_set(record, '$.format', 99)",
        "json_set(record, '$.mode', 'chess')",
        "json_set(record, '$.seats[1].kind', 'cat')",
        "json_set(record, '$.ending', json_object('kind', 'resigned', 'side', 2))",
        "json_set(record, '$.width', 2)",
    ],
)
def test_a_damaged_record_spoils_only_its_game(app, ann, damage):
    healthy, damaged = ann.start(), ann.start()
    sql(app, f"UPDATE games SET record = {damage} WHERE id = ?", damaged.url.split("/")[-1])
    assert damaged.reload().text("h1") == "This game is damaged"
    assert healthy.fire("A1").code == 200
    home = ann.get("/").press(f"[action='{damaged.url}/discard'] button")
    assert len(home.all(".games li")) == 1


def test_a_crash_gets_the_sites_own_page_and_logs_no_secret(make_app, monkeypatch, caplog):
    monkeypatch.delattr(Games, "load_by_link")
    with caplog.at_level(logging.ERROR):
        page = Visitor(make_app(TESTING=False)).get("/join/very-secret")
    assert (page.code, page.text("h1")) == (500, "Something went wrong")
    assert caplog.messages == ["Exception on /join/... [GET]"]


JUNK = st.text(max_size=12) | st.sampled_from(
    [
        "",
        "0",
        "-1",
        "1",
        "26",
        "9" * 30,
        "9" * 5000,
        "1e9",
        "nan",
        "²",
        "\0",
        "A1",
        "Z26",
        "y",
        "down",
        "solo",
        "friend",
        "sunk-9",
        "{{7}}",
    ]
)


def buttons_to_try(page):
    """Returns the page's submit buttons. Of a grid, only one column is tried."""
    submits = page.all("form button:not([type=button])")
    outside_grids = [button for button in submits if not in_a_table_cell(button)]
    return outside_grids + page.all("td:nth-child(2) button")


def test_junk_in_any_field_of_any_form_never_gives_a_500(make_app):
    buttons = [
        (page.visitor, button.find_parent("form"), button.get("name"))
        for page in pages_with_forms(make_app(MAX_GAMES=10**6))
        for button in buttons_to_try(page)
    ]
    covered = set()
    for visitor, form, pressed in buttons:
        names = [each["name"] for each in form.select("input[name], select, textarea")]
        for name in filter(None, {*names, pressed}):
            if (form["action"], name) not in covered:
                covered.add((form["action"], name))
                for junk in ("", "9" * 400, "-1", "\0²<"):
                    _send(visitor, form, {pressed or "x": ""} | {name: junk})

    @settings(max_examples=400, suppress_health_check=list(HealthCheck))
    @given(
        st.integers(0, len(buttons) - 1), st.lists(st.tuples(st.integers(0, 99), JUNK), max_size=4)
    )
    def several_at_once(button, junk):
        visitor, form, pressed = buttons[button]
        names = [name for name in fields_of(form) if name != "csrf_token"] + [pressed or "x"]
        _send(
            visitor, form, {pressed or "x": ""} | {names[n % len(names)]: text for n, text in junk}
        )

    several_at_once()


def _send(visitor, form, changes):
    where = "data" if form.get("method") == "post" else "query_string"
    options = {"method": form.get("method", "get").upper(), where: fields_of(form) | changes}
    assert visitor.client.open(form["action"], follow_redirects=True, **options).status_code < 500


def test_junk_in_the_cookie_or_the_address_never_gives_a_500(app, ann):
    review = ann.start(TINY).fire("A1").press("Yes, resign").url + "/review"
    stranger = app.test_client(use_cookies=False)

    @given(JUNK, st.text(st.characters(min_codepoint=32, max_codepoint=255), max_size=50))
    def send(junk, cookie):
        query = dict.fromkeys(("preset", "mode", "page", "step", "cell", "sample"), junk)
        for url in ("/new", "/history", "/adviser", "/validate", review):
            assert ann.client.get(url, query_string=query).status_code < 500
        assert ann.client.get(review, query_string={"side": junk}).status_code < 500
        for url in ("/games/", "/join/", "/shared/"):
            assert ann.client.get(url + quote(junk)).status_code < 500
        assert stranger.get("/", headers={"Cookie": f"battleship={cookie}"}).status_code == 200

    send()


def test_a_hint_counts_as_a_costly_page(make_app):
    page = Visitor(make_app(COSTLY_RATE="1/hour")).start(url="/").press("Hint")
    assert (page.code, page.reload().code) == (200, 429)
