"""The JSON that a game is stored as. msgspec checks every record against these types.

To change the format, edit these types and add a step to upgrades.py.
"""

from datetime import date
from typing import Annotated

from msgspec import Meta, Struct

from webapp.rules.cells import Direction
from webapp.rules.match import Level
from webapp.rules.ruleset import MAX_LETTERED_SIDE, Turn
from webapp.rules.shots import Outcome
from webapp.storage.values import Natural, Side, Timestamp

# The first cell and the direction of each ship. A side that only hunts has an empty layout.
LayoutRecord = tuple[tuple[str, Direction], ...]
# The cell, the outcome, and the ship's position in the fleet if the answer named the ship.
AnswerRecord = tuple[str, Outcome, Natural | None]


class Tagged(Struct, tag_field="kind"):
    """A seat, an ending or an origin. The JSON key `kind` holds the tag of the subclass."""


class PersonRecord(Tagged, tag="person"):
    name: str
    hint_at: Natural | None
    has_device: bool
    wins: Natural


class ComputerRecord(Tagged, tag="computer"):
    level: Level
    expects_a_person: bool
    fleets_seen: tuple[LayoutRecord, ...]


class NobodyRecord(Tagged, tag="nobody"):
    pass


class ResignedRecord(Tagged, tag="resigned"):
    side: Side


class ClosedRecord(Tagged, tag="closed"):
    side: Side


class TimedOutRecord(Tagged, tag="timed_out"):
    side: Side


class StoppedRecord(Tagged, tag="stopped"):
    side: Side


class DailyRecord(Tagged, tag="daily"):
    day: date
    second: bool
    late: bool

    def __post_init__(self) -> None:
        if self.day == date.max:
            raise ValueError("the end of this day cannot be calculated")


class PracticeRecord(Tagged, tag="practice"):
    day: date


class ChallengeRecord(Tagged, tag="challenge"):
    shots: Natural
    sunk: bool
    assisted: bool


SeatRecord = PersonRecord | ComputerRecord | NobodyRecord
EndingRecord = ResignedRecord | ClosedRecord | TimedOutRecord | StoppedRecord
OriginRecord = DailyRecord | PracticeRecord | ChallengeRecord


class ClockRecord(Struct):
    seconds: Annotated[int, Meta(ge=1, le=3600)]
    since: Timestamp | None
    stops: Timestamp | None
    missed: tuple[Natural, Natural]
    drafts: tuple[LayoutRecord, LayoutRecord] | None
    random_shots: tuple[tuple[Side, Natural], ...]


class ShipRecord(Struct, array_like=True, frozen=True):
    """A ship has either a name that a player typed, or the code of a standard name."""

    name: str
    size: int
    code: str


class RulesRecord(Struct):
    """The keys that every record has."""

    format: int
    width: Annotated[int, Meta(le=MAX_LETTERED_SIDE)]
    height: Annotated[int, Meta(le=MAX_LETTERED_SIDE)]
    ships: tuple[ShipRecord, ...]
    no_touch: bool
    turn: Turn
    name_hits: bool


class MatchRecord(RulesRecord):
    mode: str
    seed: Annotated[int, Meta(ge=0)]  # Up to 128 bits, so it is not a `Natural`.
    seats: tuple[SeatRecord, SeatRecord]
    layouts: tuple[LayoutRecord | None, LayoutRecord | None]  # None until the fleet is placed.
    first: Side
    shots: str  # Both sides' volleys in order: "B7 C2 B8", or with salvos "B7,C2 A1,B8".
    ending: EndingRecord | None
    origin: OriginRecord | None
    clock: ClockRecord | None


class OnlyOrigin(Struct):
    """The part of a match's record that History needs."""

    origin: OriginRecord


class AdviserRecord(RulesRecord, omit_defaults=True):
    """The adviser does not know the fleet, so the answers are stored in place of a layout."""

    volleys: list[list[AnswerRecord]]
    heard: list[AnswerRecord]  # The answers so far to the current volley.
    ships_afloat: Annotated[int, Meta(ge=1)]
    reopened: tuple[Natural, ...] = ()  # The sizes of the volleys that Undo has gone back into.
