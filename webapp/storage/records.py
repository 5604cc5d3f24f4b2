"""The stored form of a game: its setup and its shots, as JSON. See docs/architecture.md."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any

from webapp.rules.cells import Direction, Layout, Placement, format_cell, parse_cell
from webapp.rules.game import SIDES, Game, other
from webapp.rules.ruleset import CLASSIC, Rules, Ship
from webapp.rules.shots import Outcome, Shot
from webapp.rules.view import View
from webapp.storage.errors import DamagedRecordError

FORMAT = 1
RECORDS_KEPT = 256


class Mode(StrEnum):
    COMPUTER = "computer"
    SOLO = "solo"
    HOTSEAT = "hotseat"
    FRIEND = "friend"

    @property
    def two_people(self) -> bool:
        return self in (Mode.HOTSEAT, Mode.FRIEND)


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    ADMIRAL = "admiral"


@dataclass(frozen=True)
class Record:
    """Side 0 made the game; the computer is side 1."""

    mode: Mode
    level: Level
    seed: int
    game: Game
    names: tuple[str, str] = ("", "")
    resigned: int | None = None  # The side that did.
    absent: int | None = None  # The side whose absence closed the game.
    hint_at: int | None = None  # How many shots had been fired at the latest hint.
    holder: int | None = None  # In hotseat, the side at the device; None while it is handed over.
    rematch: str | None = None  # Between two browsers, the next game's id.

    @property
    def winner(self) -> int | None:
        left = self.absent if self.resigned is None else self.resigned
        return self.game.winner if left is None else other(left)

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def unplaced(self) -> list[int]:
        """The sides that have yet to place a fleet."""
        return [side for side in SIDES if self.mode.two_people and not self.game.fleets[side]]

    @property
    def set_aside(self) -> str | None:
        """Why this game does not count in a player's records, if it does not."""
        reasons = {
            "closed": self.absent is not None,
            "resigned": self.resigned is not None,
            "assisted": self.hint_at is not None,
            "one device": self.mode is Mode.HOTSEAT,
            "other rules": self.game.rules != CLASSIC,
        }
        return next((reason for reason, holds in reasons.items() if holds), None)


def format_record(record: Record) -> str:
    game = record.game
    return _dump(
        game.rules,
        mode=record.mode,
        level=record.level,
        seed=record.seed,
        layouts=[_format_layout(game.layout(side)) for side in SIDES],
        first=game.first,
        shots=" ".join(map(format_cell, game.shots)),
        names=record.names,
        resigned=record.resigned,
        absent=record.absent,
        hint_at=record.hint_at,
        holder=record.holder,
        rematch=record.rematch,
    )


# A game's setup never changes, and a shot loads the very record that its page was drawn from.
_start = lru_cache(RECORDS_KEPT)(Game.start)


@lru_cache(RECORDS_KEPT)
def parse_record(text: str) -> Record:
    with _reading(text) as (rules, data):
        ours, theirs = (_parse_layout(rules, layout) for layout in data["layouts"])
        ours = () if data["mode"] == Mode.SOLO else ours
        sides = {name: _side(data[name]) for name in ("resigned", "absent", "holder")}
        game = _start(rules, (ours, theirs), SIDES.index(data["first"]))
        host, guest = map(str, data["names"])
        return Record(
            Mode(data["mode"]),
            Level(data["level"]),
            int(data["seed"]),
            game.replay(map(parse_cell, data["shots"].split())),
            (host, guest),
            hint_at=data["hint_at"],
            rematch=data["rematch"] and str(data["rematch"]),
            **sides,
        )


def format_view(view: View) -> str:
    """An adviser's game has no layout, so its answers are stored in place of one."""
    answers = [[format_cell(cell), outcome, ship] for cell, outcome, ship in view.shots]
    return _dump(view.rules, answers=answers)


def parse_view(text: str) -> View:
    with _reading(text) as (rules, data):
        shots = [Shot(parse_cell(cell), Outcome(how), ship) for cell, how, ship in data["answers"]]
        return View(rules).after(*shots)


def _dump(rules: Rules, **fields: object) -> str:
    head = {
        "format": FORMAT,
        "width": rules.width,
        "height": rules.height,
        "ships": rules.ships,
        "no_touch": rules.no_touch,
        "shoot_again": rules.shoot_again,
        "name_hits": rules.name_hits,
    }
    return json.dumps(head | fields, separators=(",", ":"))


@contextmanager
def _reading(text: str) -> Iterator[tuple[Rules, dict[str, Any]]]:
    try:
        data = json.loads(text)
        if data["format"] != FORMAT:
            raise DamagedRecordError(f"unknown record format {data['format']!r}")
        ships = tuple(Ship(*ship) for ship in data["ships"])
        options = data["no_touch"], data["shoot_again"], data["name_hits"]
        yield Rules(data["width"], data["height"], ships, *options), data
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise DamagedRecordError(repr(error)) from error


def _side(value: Any) -> int | None:
    return None if value is None else SIDES.index(value)


def _format_layout(layout: Layout | None) -> list[tuple[str, str]] | None:
    return [(format_cell(start), way) for start, way, _ in layout] if layout else None


def _parse_layout(rules: Rules, stored: Any) -> Layout | None:
    if stored is None:
        return None
    return tuple(
        Placement(parse_cell(start), Direction(way), size)
        for (start, way), size in zip(stored, rules.sizes, strict=True)
    )
