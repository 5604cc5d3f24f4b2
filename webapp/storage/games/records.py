"""Converts games to and from their stored JSON. record_format.py describes that JSON."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from functools import lru_cache
from itertools import chain
from typing import Any, Protocol, assert_never

from msgspec import convert, json
from msgspec.structs import asdict

from webapp.rules.adviser_game import AdviserGame
from webapp.rules.cells import Layout, Placement, format_cell, parse_cell
from webapp.rules.clock import Clock
from webapp.rules.game import SIDES, Game
from webapp.rules.layouts import check_layout
from webapp.rules.match import (
    Closed,
    Computer,
    Ending,
    Match,
    Nobody,
    Person,
    Resigned,
    Seat,
    Stopped,
    TimedOut,
)
from webapp.rules.origins import Challenge, Daily, Origin, Practice, Score
from webapp.rules.ruleset import Rules, Ship
from webapp.rules.shots import Outcome, Shot
from webapp.rules.view import View
from webapp.rules.volleys import Volley, check_target
from webapp.storage.games import record_format as stored
from webapp.storage.games.upgrades import FORMAT, upgraded
from webapp.storage.values import reporting_damage

CACHE_SIZE = 256


class MatchValidator(Protocol):
    """The part of a game mode that storage needs."""

    def is_valid(self, match: Match) -> bool: ...


Modes = Mapping[str, MatchValidator]  # The key is the mode's code.


def format_match(match: Match) -> str:
    game = match.game
    layouts = map(game.layout, SIDES)
    ours, theirs = (None if layout is None else _format_layout(layout) for layout in layouts)
    record = stored.MatchRecord(
        format=FORMAT,
        **_format_rules(game.rules),
        mode=match.mode,
        seed=match.seed,
        seats=(_format_seat(match.seats[0]), _format_seat(match.seats[1])),
        layouts=(ours, theirs),
        first=game.first,
        shots=" ".join(map(_format_volley, game.volleys)),
        ending=_format_ending(match.ending) if match.ending else None,
        origin=_format_origin(match.origin) if match.origin else None,
        clock=_format_clock(match.clock) if match.clock else None,
    )
    return json.encode(record).decode()


@reporting_damage()
def parse_match(text: bytes, modes: Modes) -> Match:
    """Reads the setup and replays the shots. Raises DamagedRecordError."""
    record = convert(upgraded(json.decode(text)), stored.MatchRecord)
    rules = _parse_rules(record)
    # An unplaced fleet (None) and a side with no ships (an empty layout) need no parsing.
    layouts = tuple(layout and _parse_layout(rules, layout) for layout in record.layouts)
    start = _start_game(rules, record.ships, layouts, record.first)
    game = start.replay(map(_parse_volley, record.shots.split()))
    host, guest = (_parse_seat(rules, seat) for seat in record.seats)
    ending = _parse_ending(record.ending) if record.ending else None
    origin = _parse_origin(record.origin) if record.origin else None
    clock = _parse_clock(rules, record.clock) if record.clock else None
    match = Match(game, record.seed, record.mode, (host, guest), ending, origin, clock)
    if not modes[match.mode].is_valid(match):
        raise ValueError(f"not a game of the mode {match.mode}")
    return match


@lru_cache(CACHE_SIZE)
def _start_game(rules: Rules, _ships: object, layouts: Any, first: int) -> Game:
    """A game's setup is the same at every shot. Only `_ships` tells a typed name from a code."""
    return Game.start(rules, layouts, first)


@reporting_damage()
def parse_rules(text: bytes) -> Rules:
    """Reads only the rules, without replaying the game. Raises DamagedRecordError."""
    return _parse_rules(convert(upgraded(json.decode(text)), stored.RulesRecord))


@reporting_damage()
def parse_origin(text: bytes) -> Origin:
    """Reads only the origin, without replaying the game. Raises DamagedRecordError."""
    return _parse_origin(convert(upgraded(json.decode(text)), stored.OnlyOrigin).origin)


def format_enemy_fleet(match: Match) -> str:
    """Returns the second side's layout, as SQLite's `json_extract` reads it from a record."""
    return json.encode(_format_layout(match.game.layout(1) or ())).decode()


def format_adviser_game(game: AdviserGame) -> str:
    record = stored.AdviserRecord(
        format=FORMAT,
        **_format_rules(game.before.rules),
        volleys=[_format_answers(volley) for volley in game.before.volleys],
        heard=_format_answers(game.heard),
        ships_afloat=game.ships_afloat,
        reopened=game.reopened,
    )
    return json.encode(record).decode()


@reporting_damage()
def parse_adviser_game(text: bytes) -> AdviserGame:
    """Raises DamagedRecordError."""
    record = convert(upgraded(json.decode(text)), stored.AdviserRecord)
    rules = _parse_rules(record)
    volleys = [_parse_answers(volley) for volley in record.volleys]
    heard = _parse_answers(record.heard)
    fired = 0
    for cell, outcome, ship in chain(*volleys, heard):
        fired |= check_target(rules, fired, cell)
        names_a_ship = outcome is Outcome.SUNK or ship is not None
        if names_a_ship and ship not in range(len(rules.ships)):
            raise ValueError("no such ship")
    before = View(rules).after_volleys(volleys)
    game = AdviserGame(before, record.ships_afloat, heard, record.reopened)
    if game.ships_afloat > len(rules.ships):
        raise ValueError("too many ships afloat")
    if not all(volleys) or (heard and len(heard) >= game.due):
        raise ValueError("not a volley")
    return game


def _format_rules(rules: Rules) -> dict[str, Any]:
    ships = tuple(map(_format_ship, rules.ships))
    return {field.name: getattr(rules, field.name) for field in fields(Rules)} | {"ships": ships}


def _format_ship(ship: Ship) -> stored.ShipRecord:
    code = ship.code
    return stored.ShipRecord("" if code else ship.name, ship.size, code)


def _parse_rules(record: stored.RulesRecord) -> Rules:
    options = record.no_touch, record.turn, record.name_hits
    ships = tuple(
        Ship.standard(ship.code, ship.size) if ship.code else Ship(ship.name, ship.size)
        for ship in record.ships
    )
    return Rules(record.width, record.height, ships, *options)


def _format_volley(volley: Volley) -> str:
    return ",".join(map(format_cell, volley)) if volley[1:] else format_cell(volley[0])


def _parse_volley(text: str) -> Volley:
    # Most volleys are a single shot, and the short way is quicker.
    return tuple(map(parse_cell, text.split(","))) if "," in text else (parse_cell(text),)


def _format_answers(shots: Iterable[Shot]) -> list[stored.AnswerRecord]:
    return [(format_cell(cell), outcome, ship) for cell, outcome, ship in shots]


def _parse_answers(answers: list[stored.AnswerRecord]) -> tuple[Shot, ...]:
    return tuple(Shot(parse_cell(cell), outcome, ship) for cell, outcome, ship in answers)


def _format_layout(layout: Layout) -> stored.LayoutRecord:
    return tuple((format_cell(start), direction) for start, direction, _ in layout)


def _parse_layout(rules: Rules, layout: stored.LayoutRecord) -> Layout:
    return tuple(
        Placement(parse_cell(start), direction, size)
        for (start, direction), size in zip(layout, rules.sizes, strict=True)
    )


@lru_cache(CACHE_SIZE)
def _parse_fleets(rules: Rules, layouts: tuple[stored.LayoutRecord, ...]) -> tuple[Layout, ...]:
    """This is cached because checking the fleets costs more than the rest of the record."""
    fleets = tuple(_parse_layout(rules, layout) for layout in layouts)
    for fleet in fleets:
        check_layout(rules, fleet)
    return fleets


def _format_seat(seat: Seat) -> stored.SeatRecord:
    match seat:
        case Person():
            return stored.PersonRecord(**vars(seat))
        case Computer(level, expects_a_person, fleets_seen):
            layouts = tuple(map(_format_layout, fleets_seen))
            return stored.ComputerRecord(level, expects_a_person, layouts)
        case Nobody():
            return stored.NobodyRecord()
    assert_never(seat)


def _parse_seat(rules: Rules, seat: stored.SeatRecord) -> Seat:
    match seat:
        case stored.PersonRecord():
            return Person(**asdict(seat))
        case stored.ComputerRecord(level, expects_a_person, fleets_seen):
            return Computer(level, expects_a_person, _parse_fleets(rules, fleets_seen))
        case stored.NobodyRecord():
            return Nobody()
    assert_never(seat)


def _format_ending(ending: Ending) -> stored.EndingRecord:
    match ending:
        case Resigned(side):
            return stored.ResignedRecord(side)
        case Closed(side):
            return stored.ClosedRecord(side)
        case TimedOut(side):
            return stored.TimedOutRecord(side)
        case Stopped(side):
            return stored.StoppedRecord(side)
    assert_never(ending)


def _parse_ending(ending: stored.EndingRecord) -> Ending:
    match ending:
        case stored.ResignedRecord(side):
            return Resigned(side)
        case stored.ClosedRecord(side):
            return Closed(side)
        case stored.TimedOutRecord(side):
            return TimedOut(side)
        case stored.StoppedRecord(side):
            return Stopped(side)
    assert_never(ending)


def _format_origin(origin: Origin) -> stored.OriginRecord:
    match origin:
        case Daily():
            return stored.DailyRecord(**vars(origin))
        case Practice(day):
            return stored.PracticeRecord(day)
        case Challenge(to_beat):
            return stored.ChallengeRecord(**vars(to_beat))
    assert_never(origin)


def _parse_origin(origin: stored.OriginRecord) -> Origin:
    match origin:
        case stored.DailyRecord():
            return Daily(**asdict(origin))
        case stored.PracticeRecord(day):
            return Practice(day)
        case stored.ChallengeRecord():
            return Challenge(Score(**asdict(origin)))
    assert_never(origin)


def _format_clock(clock: Clock) -> stored.ClockRecord:
    layouts = list(map(_format_layout, clock.drafts))
    drafts = (layouts[0], layouts[1]) if layouts else None
    times = clock.seconds, clock.since, clock.stops
    return stored.ClockRecord(*times, clock.missed, drafts, clock.random_shots)


def _parse_clock(rules: Rules, clock: stored.ClockRecord) -> Clock:
    drafts = _parse_fleets(rules, clock.drafts or ())
    return Clock(clock.seconds, clock.since, clock.stops, clock.missed, drafts, clock.random_shots)
