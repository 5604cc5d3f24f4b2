"""Upgrades a record of an older format when it is read.

To change the format, append a step. Never edit a step that has been released.
"""

import re
from typing import Any

from webapp.storage.errors import DamagedRecordError

Json = dict[str, Any]

STANDARD_SHIP = re.compile(
    r"Carrier|Battleship|Submarine|Cruiser( [12])?|Destroyer( [1-3])?|Boat [1-4]"
    r"|Ship ([a-z]|[1-9]|1[0-9]|2[0-6])"
)


def _seats_and_ending(old: Json) -> Json:
    """Format 1 had a field for everything that any mode needed."""
    if "answers" in old:
        return old  # An adviser's game has no seats.
    mode = old["mode"]
    seats: list[Json] = [
        {
            "kind": "person",
            "name": name,
            "hint_at": old["hint_at"],
            "has_device": mode != "hotseat" or old["holder"] == side,
        }
        for side, name in enumerate(old["names"])
    ]
    layouts = old["layouts"]
    if mode == "computer":
        seats[1] = {"kind": "computer", "level": old["level"]}
    elif mode == "solo":
        seats[1], layouts = {"kind": "nobody"}, [[], layouts[1]]
    ending = None
    for field, kind in (("absent", "closed"), ("resigned", "resigned")):
        if old[field] is not None:
            ending = {"kind": kind, "side": old[field]}
    return old | {"seats": seats, "layouts": layouts, "ending": ending}


def _wins(old: Json) -> Json:
    """Format 2 kept no score over rematches."""
    return old | {"seats": [seat | {"wins": 0} for seat in old.get("seats", [])]}


def _computer_memory(old: Json) -> Json:
    """In format 3 the computer knew nothing about its opponent. Such a game continues that way."""
    nothing = {"expects_a_person": False, "fleets_seen": []}
    return old | {"seats": [seat | nothing for seat in old["seats"]]}


def _turns(old: Json) -> Json:
    """Format 4 had no salvos. Its shots need no change, because each one is a volley."""
    new = old | {"turn": "again" if old["shoot_again"] else "single"}
    if "answers" in old:
        new |= {"volleys": [[answer] for answer in old["answers"]], "heard": [], "ships_afloat": 1}
    return new


def _origin(old: Json) -> Json:
    """Format 5 had no daily fleet and no challenge."""
    return old | {"origin": None}


def _clock(old: Json) -> Json:
    """Format 6 had no turn clock."""
    return old | {"clock": None}


def _ship_codes(old: Json) -> Json:
    """Format 7 stored the English names of the standard ships, as if a player had typed them."""
    ships = [
        ["", size, name.lower().replace(" ", "-")]
        if STANDARD_SHIP.fullmatch(name)
        else [name, size, ""]
        for name, size in old["ships"]
    ]
    return old | {"ships": ships}


# The first step upgrades format 1 to format 2.
STEPS = [_seats_and_ending, _wins, _computer_memory, _turns, _origin, _clock, _ship_codes]
FORMAT = len(STEPS) + 1


def upgraded(data: Json) -> Json:
    if data["format"] not in range(1, FORMAT + 1):
        raise DamagedRecordError(f"unknown record format {data['format']!r}")
    for step in STEPS[data["format"] - 1 :]:
        data = step(data)
    return data
