"""A made-up language, and a walk through every kind of page in any language."""

import re
from string import ascii_letters

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from tests.helpers.rooms import begun_room, place_fleets
from tests.helpers.site import TINY, Visitor, upload, win
from tests.helpers.tour import WAYS
from tests.helpers.zips import zipped
from webapp.support.paths import TRANSLATIONS

CODES = sorted(path.parents[1].name for path in TRANSLATIONS.glob("*/*/messages.po"))
PSEUDO = "el"  # Babel writes Greek dates and lists with no Latin letter.
GREEK = str.maketrans(ascii_letters, "αβψδεφγηιξκλμνοπχρστθωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠΧΡΣΤΘΩΣΧΥΖ")
MARKUP = "<ι \"'&>"


def catalogue(code):
    with (TRANSLATIONS / code / "LC_MESSAGES/messages.po").open("rb") as file:
        return read_po(file)


def pseudo(english):
    """Has no Latin letter. A long message grows by a third, and brings markup with it."""
    parts = re.split(r"(\{\w+\})", english)
    text = "".join(part if part.startswith("{") else part.translate(GREEK) for part in parts)
    return f"{text} {MARKUP}{' ωωω' * (len(text) // 12 - 2)}" if len(text) > 24 else text


def write_pseudo_language(folder):
    made_up = Catalog(PSEUDO)
    for message in list(catalogue("de"))[1:]:  # The first entry is the header.
        text = tuple(map(pseudo, message.id)) if message.pluralizable else pseudo(message.id)
        made_up.add(message.id, text, context=message.context)
    path = folder / PSEUDO / "LC_MESSAGES/messages.mo"
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        write_mo(file, made_up)
    return folder


def _won(ann, _bob):
    return win(ann.app, ann.start(TINY, level="admiral"))


def _strangers(ann, bob):
    for each in (ann, bob):
        each.start(url="/opponent")
    return ann.get("/opponent")


def _standings(ann, _bob):
    room, players = begun_room(ann, ["Ann Bob", "Bob Ann"])
    place_fleets(*players.values())
    return room.reload()


def _reacted(ann, bob):
    return WAYS["invited"](ann, bob).press("[name=start]").press("[name=reaction]")


def _uploaded(ann, _bob):
    files = {"1/1.txt": b"a b\n3 1\naa.\n..\nz.b", "2/2.pdf": b"%PDF-", "3/3.txt": b"\x89PNG\r"}
    return upload(ann, {"0.zip": zipped(files)}).press("[name=show]")  # These come back packed.


# Besides the pages with forms: pages that have other words, and refusals.
STEPS = WAYS | {
    "help": lambda ann, _: ann.get("/how-to-play"),
    "hint": lambda ann, _: ann.start(level="hard").fire("A1").press("Hint"),
    "salvo hint": lambda ann, _: ann.start(url="/new?preset=salvo").press("Hint"),
    "bad shot": lambda ann, _: ann.start(url="/new?preset=russian").fire("Z9"),
    "bad fleet": lambda ann, _: ann.start({"ships-0-start": "J9", "width": "9", "level": "0"}),
    "bad answer": lambda ann, _: ann.get("/adviser").press("Miss").press("[value=sunk-0]"),
    "won": _won,
    "trophy": lambda ann, _: win(ann.app, ann.start(url="/")).visitor.get("/history"),
    "daily won": lambda ann, _: win(ann.app, ann.start(url="/daily")).visitor.get("/daily"),
    "strangers": _strangers,
    "standings": _standings,
    "watched": lambda ann, bob: bob.get(_standings(ann, bob).all("a.watch")[0]["href"]),
    "reacted": _reacted,
    "uploaded": _uploaded,
    "recovery": lambda ann, _: ann.get("/devices").press("[name=recovery]"),
    "not found": lambda ann, _: ann.get("/nowhere"),
    "dead link": lambda ann, _: ann.get("/join/0"),
    "bad form": lambda ann, _: ann.post("/", {}),
}


def walk(app, language):
    """Yields the name and the page of each step."""
    for name, step in STEPS.items():
        yield name, step(Visitor(app, language), Visitor(app, language))
