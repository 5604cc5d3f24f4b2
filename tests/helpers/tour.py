"""The steps that reach each kind of page with a form. Add every new page to `WAYS`."""

from tests.helpers.rooms import begun_room, enter, open_room, place_fleets
from tests.helpers.site import TINY, Visitor, upload


def _over(ann, _bob):
    return ann.start(TINY).fire("A1").press("Yes, resign")


def _invited(ann, bob):
    return bob.get(ann.start(TINY, mode="friend").one("#invite")["href"])


def _friends_over(ann, bob):
    return _invited(ann, bob).press("[name=start]").press("Yes, resign")


def _offered(ann, bob):
    over = _friends_over(ann, bob)
    over.press("Rematch")
    return ann.get(over.url)


def _turn_over(ann, _bob):
    placing = ann.start(TINY, mode="hotseat").press("I have the device")
    return placing.press("[name=start]").press("I have the device").fire("A1")


def _challenge(ann, bob):
    return _over(ann, bob).press("[name=challenge]")


def _challenge_over(ann, bob):
    link = _challenge(ann, bob).one("#challenge")["href"]
    return bob.get(link).press("[name=start]").press("Yes, resign"), link


def _linking(ann, bob):
    for each in (ann, bob):
        each.get("/adviser").press("Miss")
    return bob.get(ann.get("/devices").press("[name=link]").one("#device-link")["href"])


def _devices(ann, bob):
    return _linking(ann, bob).press("[name=start]")


def _replacing(ann, bob):
    older = _devices(ann, bob)
    ann.get("/devices").press("[name=recovery]")
    return older.press("[name=recovery]")


WAYS = {
    "home": lambda ann, _: ann.start(TINY).visitor.get("/"),
    "setup": lambda ann, _: ann.get("/new"),
    "game": lambda ann, _: ann.start(TINY),
    "salvo": lambda ann, _: ann.start(url="/new?preset=salvo").fire("A1 A2 A3 A4 A5").fire("B1"),
    "over": _over,
    "review": lambda ann, bob: _over(ann, bob).follow("#review"),
    "history": lambda ann, bob: _over(ann, bob).visitor.get("/history"),
    "invitation": lambda ann, _: ann.start(TINY, mode="friend"),
    "invited": _invited,
    "friends over": _friends_over,
    "rematch": lambda ann, bob: _friends_over(ann, bob).press("Rematch"),
    "offered": _offered,
    "queue": lambda ann, _: ann.get("/opponent"),
    "rooms": lambda ann, _: ann.get("/rooms"),
    "projector": lambda ann, _: open_room(ann),
    "door": lambda ann, bob: bob.get(open_room(ann).one("#room-link")["href"]),
    "member": lambda ann, bob: enter(open_room(ann), "Bob", bob),
    "room game": lambda ann, _: place_fleets(*begun_room(ann, "AB")[1].values())[0],
    "podium": lambda ann, _: begun_room(ann, "AB")[0].press("Yes, end it"),
    "handover": lambda ann, _: ann.start(TINY, mode="hotseat"),
    "placing": lambda ann, _: ann.start(TINY, mode="hotseat").press("I have the device"),
    "turn over": _turn_over,
    "daily": lambda ann, _: ann.get("/daily"),
    "challenge": _challenge,
    "challenged": lambda ann, bob: bob.get(_challenge(ann, bob).one("#challenge")["href"]),
    "challenge over": lambda ann, bob: _challenge_over(ann, bob)[0],
    "known fleet": lambda ann, bob: bob.get(_challenge_over(ann, bob)[1]),
    "linking": _linking,
    "devices": _devices,
    "leaving": lambda ann, bob: _devices(ann, bob).follow("#devices a"),
    "replacing": _replacing,
    "pasting": lambda ann, _: ann.get("/devices/paste"),
    "spare adviser": lambda ann, bob: (
        _linking(ann, bob).press("[name=start]") and bob.get("/adviser")
    ),
    "adviser": lambda ann, _: ann.get("/adviser").press("Miss"),
    "adviser's rules": lambda ann, _: ann.get("/adviser/new"),
    "sample": lambda ann, _: ann.get("/validate?sample=game3.txt"),
    "untidy": lambda ann, _: ann.get("/validate").press("Check", text="A\n1\nA"),
    "class": lambda ann, _: upload(ann, {"a.txt": b"a\n1\na", "b.txt": b"b"}).press("b.txt"),
}


def reach(app, name):
    return WAYS[name](Visitor(app), Visitor(app))


def pages_with_forms(app):
    return [reach(app, name) for name in WAYS]


def in_a_table_cell(button):
    return bool(button.node.xpath("ancestor::td"))
