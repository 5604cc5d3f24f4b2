"""A match is a game, the players in its two seats, and its ending if it ended early."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise
from typing import assert_never

from webapp.rules.cells import Layout
from webapp.rules.clock import Clock
from webapp.rules.game import Game, other
from webapp.rules.origins import Daily, Origin, end_of


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    ADMIRAL = "admiral"

    @property
    def next(self) -> Level | None:
        return dict(pairwise(Level)).get(self)


@dataclass(frozen=True)
class Person:
    name: str = ""
    hint_at: int | None = None  # The number of shots in the game at this person's latest hint.
    has_device: bool = True  # False while this person does not hold the shared device.
    wins: int = 0  # This person's wins in the earlier games of a series of rematches.

    @property
    def assisted(self) -> bool:
        return self.hint_at is not None


@dataclass(frozen=True)
class Computer:
    level: Level
    # These are its beliefs about its opponent. They are set when the game begins.
    expects_a_person: bool = False
    fleets_seen: tuple[Layout, ...] = ()  # From the opponent's finished games, oldest first.


@dataclass(frozen=True)
class Nobody:
    """The seat of a fleet that never fires back, as in a solo game."""


Seat = Person | Computer | Nobody


@dataclass(frozen=True)
class Resigned:
    side: int


@dataclass(frozen=True)
class Closed:
    side: int  # The side that stayed away.


@dataclass(frozen=True)
class TimedOut:
    side: int  # The side that missed too many turns.


@dataclass(frozen=True)
class Stopped:
    """A room's time was up before the game was over."""

    side: int  # The side that had the turn.


# Code that depends on the kind uses `match` with `assert_never`, so that mypy finds a missed kind.
Ending = Resigned | Closed | TimedOut | Stopped


@dataclass(frozen=True)
class Match:
    game: Game
    seed: int
    mode: str  # A key of `play.modes.MODES`.
    seats: tuple[Seat, Seat]  # Side 0 created the match.
    ending: Ending | None = None  # Also None if the match ended with the last ship sunk.
    origin: Origin | None = None
    clock: Clock | None = None

    @property
    def winner(self) -> int | None:
        match self.ending:
            case None:
                return self.game.winner
            case Resigned(side) | Closed(side) | TimedOut(side) | Stopped(side):
                return other(side)
            case unhandled:
                assert_never(unhandled)

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def has_result(self) -> bool:
        """Checks if the winner really won. A closed or stopped game counts for neither side."""
        match self.ending:
            case None | Resigned() | TimedOut():
                return self.over
            case Closed() | Stopped():
                return False
            case unhandled:
                assert_never(unhandled)

    @property
    def next_to_act(self) -> int:
        """Returns the side that must place its fleet or, once both have placed, fire."""
        return next(iter(self.game.unplaced), self.game.turn)

    @property
    def level(self) -> Level | None:
        return next((seat.level for seat in self.seats if isinstance(seat, Computer)), None)

    def is_secret(self, now: float) -> bool:
        """Checks if the enemy fleet is a daily fleet whose date is not yet over everywhere."""
        return isinstance(self.origin, Daily) and now < end_of(self.origin.day)

    def shows_hint(self, side: int) -> bool:
        """A hint is shown until the next shot."""
        return self.person(side).hint_at == sum(map(len, self.game.volleys)) and not self.over

    def wins(self, side: int) -> int:
        """Returns a side's wins in a series of rematches, including this game."""
        won = self.has_result and self.winner == side
        return self.person(side).wins + won

    def person(self, side: int) -> Person:
        """Returns the person in a seat, or a blank Person if the seat has none."""
        seat = self.seats[side]
        return seat if isinstance(seat, Person) else Person()

    def with_seat(self, side: int, seat: Seat) -> Match:
        return replace(self, seats=(seat, self.seats[1]) if side == 0 else (self.seats[0], seat))
