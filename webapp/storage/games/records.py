"""The stored form of a match: its setup and its shots, as JSON. See docs/architecture.md."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from typing import Any, Protocol

from webapp.rules.adviser_game import AdviserGame
from webapp.rules.cells import Direction, Layout, Placement, format_cell, parse_cell
from webapp.rules.game import NO_SHIPS, SIDES, Game
from webapp.rules.layouts import check_layout
from webapp.rules.match import (
    Closed,
    Computer,
    Ending,
    Level,
    Match,
    Nobody,
    Person,
    Resigned,
    Seat,
)
from webapp.rules.origins import Challenge, Daily, Origin, Score
from webapp.rules.ruleset import MAX_LETTERED_SIDE, Rules, Ship, Turn
from webapp.rules.shots import Outcome, Shot
from webapp.rules.view import View
from webapp.rules.volleys import Volley, check_target
from webapp.storage.games.upgrades import FORMAT, Json, upgraded
from webapp.storage.values import calendar_day, optional, reading, text, whole

RECORDS_KEPT = 256
KINDS = {
    Person: "person",
    Computer: "computer",
    Nobody: "nobody",
    Resigned: "resigned",
    Closed: "closed",
}


class Mode(Protocol):
    """All that storage knows of one."""

    def is_valid(self, match: Match) -> bool: ...


Modes = Mapping[str, Mode]  # By code.


def format_match(match: Match) -> str:
    game = match.game
    return _dump(
        game.rules,
        mode=match.mode,
        seed=match.seed,
        seats=[_format_seat(seat) for seat in match.seats],
        layouts=[_format_layout(game.layout(side)) for side in SIDES],
        first=game.first,
        shots=" ".join(map(_format_volley, game.volleys)),
        ending=match.ending and _with_kind(match.ending),
        origin=match.origin and _format_origin(match.origin),
    )


_start = lru_cache(RECORDS_KEPT)(Game.start)  # A game's setup is the same at every shot.


def parse_match(record: bytes, modes: Modes) -> Match:
    with _reading(record) as (rules, data):
        ours, theirs = (_parse_layout(rules, layout) for layout in data["layouts"])
        start = _start(rules, (ours, theirs), SIDES.index(data["first"]))
        game = start.replay(map(_parse_volley, data["shots"].split()))
        host, guest = (_parse_seat(rules, seat) for seat in data["seats"])
        ending, origin = _parse_ending(data["ending"]), _parse_origin(data["origin"])
        seed, mode = whole(data["seed"], most=2**128), data["mode"]
        match = Match(game, seed, mode, (host, guest), ending, origin)
        if not modes[mode].is_valid(match):
            raise ValueError(f"not a game of the mode {mode}")
        return match


def _format_volley(volley: Volley) -> str:
    return ",".join(map(format_cell, volley)) if volley[1:] else format_cell(volley[0])


def _parse_volley(stored: str) -> Volley:
    return tuple(map(parse_cell, stored.split(","))) if "," in stored else (parse_cell(stored),)


def parse_rules(record: bytes) -> Rules:
    """Without replaying the game."""
    with _reading(record) as (rules, _):
        return rules


def format_adviser_game(notes: AdviserGame) -> str:
    """An adviser's game has no layout, so its answers are stored in place of one."""
    *volleys, heard = (
        [[format_cell(cell), outcome, ship] for cell, outcome, ship in volley]
        for volley in (*notes.before.volleys, notes.heard)
    )
    return _dump(notes.before.rules, volleys=volleys, heard=heard, ships_afloat=notes.ships_afloat)


def parse_adviser_game(record: bytes) -> AdviserGame:
    with _reading(record) as (rules, data):
        *volleys, heard = (
            tuple(_parse_answer(rules, *answer) for answer in volley)
            for volley in (*data["volleys"], data["heard"])
        )
        fired = 0
        for shot in chain(*volleys, heard):
            fired |= check_target(rules, fired, shot.cell)
        afloat = whole(data["ships_afloat"], 1, len(rules.ships))
        notes = AdviserGame(View(rules).after_volleys(volleys), afloat, heard)
        if not all(volleys) or (heard and len(heard) >= notes.due):
            raise ValueError("not a volley")
        return notes


def _parse_answer(rules: Rules, cell: Any, how: Any, ship: Any) -> Shot:
    if how == Outcome.SUNK or ship is not None:
        whole(ship, most=len(rules.ships) - 1)
    return Shot(parse_cell(cell), Outcome(how), ship)


def _dump(rules: Rules, **fields: object) -> str:
    head = {
        "format": FORMAT,
        "width": rules.width,
        "height": rules.height,
        "ships": rules.ships,
        "no_touch": rules.no_touch,
        "turn": rules.turn,
        "name_hits": rules.name_hits,
    }
    return json.dumps(head | fields, separators=(",", ":"))


@contextmanager
def _reading(record: bytes) -> Iterator[tuple[Rules, Json]]:
    with reading():
        data = upgraded(json.loads(record))
        ships = tuple(Ship(text(name), whole(size)) for name, size in data["ships"])
        width, height = (whole(data[side], 1, MAX_LETTERED_SIDE) for side in ("width", "height"))
        options = bool(data["no_touch"]), Turn(data["turn"]), bool(data["name_hits"])
        yield Rules(width, height, ships, *options), data


def _with_kind(part: Seat | Ending) -> Json:
    return {"kind": KINDS[type(part)], **vars(part)}


def _format_seat(seat: Seat) -> Json:
    if isinstance(seat, Computer):
        return _with_kind(seat) | {"fleets_seen": list(map(_format_layout, seat.fleets_seen))}
    return _with_kind(seat)


def _parse_seat(rules: Rules, stored: Json) -> Seat:
    match stored:
        case {"kind": "person", "name": name, "hint_at": hint_at, "has_device": has_device}:
            wins = whole(stored["wins"])
            return Person(text(name), optional(whole, hint_at), bool(has_device), wins)
        case {"kind": "computer", "level": level, "fleets_seen": list(fleets)}:
            seen = _parse_fleets(rules, json.dumps(fleets))
            return Computer(Level(level), bool(stored["expects_a_person"]), seen)
        case {"kind": "nobody"}:
            return Nobody()
    raise ValueError("not a seat")


@lru_cache(RECORDS_KEPT)
def _parse_fleets(rules: Rules, stored: str) -> tuple[Layout, ...]:
    """They are the same at every shot, and checking them costs more than the rest of the record."""
    fleets = tuple(_parse_layout(rules, fleet) or () for fleet in json.loads(stored))
    for fleet in fleets:
        check_layout(rules, fleet)
    return fleets


def _parse_ending(stored: Json | None) -> Ending | None:
    match stored:
        case None:
            return None
        case {"kind": "resigned", "side": side}:
            return Resigned(SIDES.index(side))
        case {"kind": "closed", "side": side}:
            return Closed(SIDES.index(side))
    raise ValueError("not an ending")


def _format_origin(origin: Origin) -> Json:
    if isinstance(origin, Daily):
        return {"kind": origin.code, **vars(origin), "day": origin.day.isoformat()}
    return {"kind": origin.code, **vars(origin.to_beat)}


def _parse_origin(stored: Json | None) -> Origin | None:
    match stored:
        case None:
            return None
        case {"kind": Daily.code, "day": day, "second": bool(second), "late": bool(late)}:
            return Daily(calendar_day(day), second, late)
        case {"kind": Challenge.code, "shots": shots, "sunk": sunk, "assisted": assisted}:
            return Challenge(Score(whole(shots), bool(sunk), bool(assisted)))
    raise ValueError("not an origin")


def _format_layout(layout: Layout | None) -> list[tuple[str, str]] | None:
    return None if layout is None else [(format_cell(start), way) for start, way, _ in layout]


def _parse_layout(rules: Rules, stored: Any) -> Layout | None:
    if stored is None:
        return None
    if stored == []:
        return NO_SHIPS
    return tuple(
        Placement(parse_cell(start), Direction(way), size)
        for (start, way), size in zip(stored, rules.sizes, strict=True)
    )
