"""The summary of a match that `play` gives to storage. It is stored as codes, not English."""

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
    PLAYED = "played"  # Both sides played on one device.


class NotCounted(StrEnum):
    """The reason why a game does not count in a player's records."""

    CLOSED = "closed"
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"
    STOPPED = "stopped"
    ASSISTED = "assisted"
    KNOWN = "known"  # The player could have known the fleet.
    MODE = "mode"
    RULES = "rules"


class SideSummary(NamedTuple):
    """How a match ended for one side."""

    mode: str
    level: str | None
    name: str  # This and `opponent` are the names that the players gave. They may be empty.
    opponent: str
    result: Result
    moves: int
    volleys: int | None  # None except in a salvo game.
    set_aside: NotCounted | None
    origin: str | None


class Summary(NamedTuple):
    match: Match
    stage: Stage
    finishes: tuple[SideSummary, ...] = ()  # One for each side, when the match is over.
    due: float | None = None  # The uptime at which the match's clock runs out.
