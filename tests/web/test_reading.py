"""GET, HEAD and OPTIONS start, join and use up nothing, on any route."""

from itertools import product

import pytest

from tests.helpers.rooms import open_room
from tests.helpers.site import TINY, Visitor, sql, win

CACHES = ("reviews", "pars", "probe", "uptime")
# A request's body may hold any button, even when its method is GET.
BUTTONS = dict.fromkeys(("start", "recovery", "link", "challenge", "stop", "take", "undo"), "")


@pytest.fixture
def site(make_app, noon):  # noqa: ARG001
    """Returns the app, its visitors, and real values for every argument of a route."""
    app = make_app(LINK_RATE="100000/minute")
    ann, bob = Visitor(app), Visitor(app)
    won, invited = win(app, ann.start(TINY)), ann.start(TINY, mode="friend")
    device, recovery = (ann.get("/devices").press(f"[name={n}]") for n in ("link", "recovery"))
    pages = [won.follow("#review").press("Make a read-only link"), won.press("[name=challenge]")]
    links = [page.one(".link a")["href"] for page in (*pages, invited, device, recovery)]
    links.append(open_room(ann).url)
    friends = bob.get(ann.start(TINY, mode="friend").one("#invite")["href"]).press("[name=start]")
    links.append(friends.press("Make a link for watchers").one("a.watch")["href"])
    games = [won, invited, ann.start(TINY), ann.start(TINY, mode="hotseat")]
    bob.start(TINY)
    values = {
        "secret": links,
        "game_id": [game.url for game in games],
        "name": [device.url, recovery.url],
        "filename": ["favicon.svg"],
    }
    last_parts = {name: [url.rpartition("/")[2] for url in urls] for name, urls in values.items()}
    return app, (ann, bob, Visitor(app)), last_parts


def addresses(app, values, route):
    build = app.url_map.bind("localhost").build
    for chosen in product(*(values[name] for name in route.arguments)):
        yield build(route.endpoint, dict(zip(route.arguments, chosen, strict=True)))


def stored(app):
    tables = sql(app, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: sql(app, f"SELECT * FROM {name}") for (name,) in tables if name not in CACHES}


def test_reading_changes_nothing(site):
    app, visitors, values = site
    _, fields = visitors[1].get("/new").form("[name=start]", TINY | BUTTONS)
    before = stored(app)
    for route in app.url_map.iter_rules():
        for url, visitor in product(addresses(app, values, route), visitors):
            for method in ("GET", "HEAD", "OPTIONS"):
                with visitor.client.open(url, method=method, data=fields) as response:
                    assert response.status_code < 500
        assert stored(app) == before, route


def test_every_page_behind_a_secret_link_is_noindex(site):
    app, (*_, stranger), values = site
    routes = [route for route in app.url_map.iter_rules() if "secret" in route.arguments]
    answers = [stranger.get(url) for route in routes for url in addresses(app, values, route)]
    pages = [page for page in answers if page.response.mimetype == "text/html"]
    assert len({page.url for page in pages if page.code == 200}) == 8
    assert {page.one("[name=robots]")["content"] for page in pages} == {"noindex"}
    assert stranger.get("/").all("[name=robots]") == []
