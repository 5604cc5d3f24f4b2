"""A match: a game, who sits at each side, and how it ended early, if it did. Plain data."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise

from webapp.rules.cells import Layout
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
    hint_at: int | None = None  # How many shots the game had at their latest hint.
    has_device: bool = True  # False while a shared device is with someone else, or nobody.
    wins: int = 0  # In the games that this one is a rematch of.

    @property
    def assisted(self) -> bool:
        return self.hint_at is not None


@dataclass(frozen=True)
class Computer:
    level: Level
    # What it believes of its opponent, which is fixed when the game begins.
    expects_a_person: bool = False
    fleets_seen: tuple[Layout, ...] = ()  # Those of their finished games, oldest first.


@dataclass(frozen=True)
class Nobody:
    """Sits behind a fleet that never fires back."""


Seat = Person | Computer | Nobody


@dataclass(frozen=True)
class Resigned:
    side: int


@dataclass(frozen=True)
class Closed:
    side: int  # The one that stayed away.


Ending = Resigned | Closed


@dataclass(frozen=True)
class Match:
    game: Game
    seed: int
    mode: str  # A key of `play.modes.MODES`.
    seats: tuple[Seat, Seat]  # Side 0 made the match.
    ending: Ending | None = None  # None too if it ended with the last sinking.
    origin: Origin | None = None

    @property
    def winner(self) -> int | None:
        return self.game.winner if self.ending is None else other(self.ending.side)

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def next_to_act(self) -> int:
        """The side that must place its fleet or, once both have, fire."""
        return next(iter(self.game.unplaced), self.game.turn)

    @property
    def level(self) -> Level | None:
        return next((seat.level for seat in self.seats if isinstance(seat, Computer)), None)

    def is_secret(self, now: float) -> bool:
        """Whether the hunted fleet is still kept from all who have not sunk it."""
        return isinstance(self.origin, Daily) and now < end_of(self.origin.day)

    def shows_hint(self, side: int) -> bool:
        """Until the next shot."""
        return self.person(side).hint_at == sum(map(len, self.game.volleys)) and not self.over

    def wins(self, side: int) -> int:
        """Over a run of rematches, this game included. One that was closed counts for neither."""
        won = self.winner == side and not isinstance(self.ending, Closed)
        return self.person(side).wins + won

    def person(self, side: int) -> Person:
        """A blank one for a seat that no person takes."""
        seat = self.seats[side]
        return seat if isinstance(seat, Person) else Person()

    def with_seat(self, side: int, seat: Seat) -> Match:
        return replace(self, seats=(seat, self.seats[1]) if side == 0 else (self.seats[0], seat))
