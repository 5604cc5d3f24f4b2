"""What `play` says about a match, for the columns beside its record. The values are codes."""

from enum import StrEnum
from typing import NamedTuple

from webapp.rules.match import Match


class Stage(StrEnum):
    NEW = "new"  # No shot has been fired.
    PLAYING = "playing"
    OVER = "over"


class Result(StrEnum):
    WON = "won"
    LOST = "lost"
    CLOSED = "closed"
    PLAYED = "played"  # The seat's browser played both sides.


class NotCounted(StrEnum):
    """Why a game does not count in a player's records."""

    CLOSED = "closed"
    RESIGNED = "resigned"
    ASSISTED = "assisted"
    KNOWN = "known"  # The player could have known the fleet.
    MODE = "mode"
    RULES = "rules"


class SideSummary(NamedTuple):
    """How a match ended for one side."""

    mode: str
    level: str | None
    name: str  # These two are as the players gave them, and may be empty.
    opponent: str
    result: Result
    moves: int
    volleys: int | None  # Only in a game of salvos.
    set_aside: NotCounted | None
    origin: str | None


class Summary(NamedTuple):
    match: Match
    stage: Stage
    finishes: tuple[SideSummary, ...] = ()  # By side, once it is over.
