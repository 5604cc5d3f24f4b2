import pytest

from tests.helpers.site import Page

FORWARDED = {
    "X-Forwarded-For": "192.0.2.7",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "games.example",
    "X-Forwarded-Prefix": "/play",
}


def test_forwarded_headers_are_trusted_only_when_configured(make_app):
    response = make_app().test_client().get("/", headers=FORWARDED)
    assert "Secure" not in response.headers["Set-Cookie"]
    assert "/play/" not in response.text

    client = make_app(PROXIES=1).test_client(use_cookies=False)
    response = client.get("/new", headers=FORWARDED)
    cookie, *attributes = response.headers["Set-Cookie"].split("; ")
    assert {"Secure", "Path=/play"} <= set(attributes)
    assert "Strict-Transport-Security" not in response.headers  # It would bind the whole host.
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


@pytest.mark.parametrize("proxies", [0, 1])
def test_with_no_word_from_the_proxy_links_and_cookies_follow_the_browser(
    make_app, caplog, proxies
):
    client, browsers = make_app(PROXIES=proxies).test_client(), {"Origin": "https://games.example"}
    _, form = Page(None, client.get("/new")).form("[name=start]", {"mode": "friend"})
    started = client.post(
        "/new", data=form, headers=browsers | {"Referer": "https://games.example/"}
    )
    assert "Secure" in started.headers["Set-Cookie"]
    page = Page(None, client.get(started.location))
    assert page.one("#invite")["href"].startswith("https://games.example/join/")
    assert "0.0.0.0" not in page.text()
    assert ["BATTLESHIP_PROXIES=1" in line for line in caplog.messages] == [True]


def test_a_form_from_another_site_cannot_change_a_browsers_links(ann, caplog):
    invitation = ann.start(mode="friend")
    for url in ("/new", "/theme", invitation.url, "/nowhere"):
        ann.client.post(url, data={"theme": "dark"}, headers={"Origin": "http://other.example"})
    assert invitation.reload().one("#invite")["href"].startswith("http://localhost/join/")
    assert caplog.messages == []
