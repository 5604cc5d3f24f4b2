import pytest

from tests.helpers.site import TINY, Visitor


def test_games_in_progress_are_limited(make_app):
    ann = Visitor(make_app(MAX_GAMES=2))
    first, _, refused = ann.start(), ann.start(), ann.start()
    assert (refused.code, refused.text("h1")) == (429, "Too many games")
    first.press("Yes, resign")
    assert ann.start().code == 200


def test_each_address_has_a_separate_limit_for_each_kind_of_request(make_app):
    app = make_app(NEW_GAME_RATE="2/hour", COSTLY_RATE="1/hour", PROXIES=1)
    assert [Visitor(app).start(url="/").code for _ in range(3)] == [200, 200, 429]
    ann = Visitor(app)
    assert [ann.get("/adviser").code for _ in range(2)] == [200, 429]
    assert ann.get("/adviser", headers={"X-Forwarded-For": "192.0.2.8"}).code == 200


def test_an_ipv6_network_shares_one_limit_and_the_proxies_addresses_are_ignored(make_app):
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


def test_a_class_of_forty_at_one_address_meets_no_limit(app):
    for _ in range(40):
        page = Visitor(app).start(TINY).press("Hint").press("Yes, resign")
        assert page.follow("#review").code == page.press("Rematch").code == 200


def test_a_hint_counts_as_a_costly_page(make_app):
    page = Visitor(make_app(COSTLY_RATE="1/hour")).start(url="/").press("Hint")
    assert (page.code, page.reload().code) == (200, 429)
