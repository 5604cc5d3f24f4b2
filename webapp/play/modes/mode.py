"""The base class of the modes. Its defaults suit one person who plays alone."""

from abc import ABC, abstractmethod
from random import Random
from typing import ClassVar, NamedTuple

from webapp.rules.cells import Layout
from webapp.rules.errors import RuleError
from webapp.rules.game import NO_SHIPS, Game
from webapp.rules.match import Level, Match, Nobody, Person, Seat
from webapp.rules.messages import Message
from webapp.rules.origins import Challenge, Daily
from webapp.rules.ruleset import Rules
from webapp.rules.search.budget import Budget
from webapp.storage.games.history import History


class Setup(NamedTuple):
    """What the player chose on the setup form. A mode uses only the parts that it asks for."""

    rules: Rules
    layout: Layout  # The player's fleet or, in a solo game, the hidden fleet.
    level: Level = Level.MEDIUM
    name: str = ""
    clock: int | None = None  # The seconds for a turn.


class Mode(ABC):
    code: ClassVar[str]  # The stored value, and the value of the form's field `mode`.
    asks: ClassVar[tuple[str, ...]]  # The setup form's parts: "level", "name", "fleet", "clock".
    opponent: ClassVar[type[Seat]] = Nobody  # The type of the second seat.
    counts = True  # Games of this mode can count in a player's records.
    can_keep_fleet = False  # A rematch may reuse the player's fleet.
    two_people = False  # The opponent is a person, who must not see the player's fleet.
    shares_device = False
    remote = False  # The other seat is in another browser.
    paired = False  # The queue or a room makes the game and names its players. No player can.

    @abstractmethod
    def start(self, setup: Setup, rng: Random, budget: Budget) -> Match: ...

    @abstractmethod
    def rematch(self, match: Match, rng: Random, same_fleet: bool) -> Match: ...

    def is_valid(self, match: Match) -> bool:
        """Checks if a stored match has the seats and fleets of this mode. If not, it is damaged."""
        hunts_only = match.game.layout(0) == NO_SHIPS
        return (
            tuple(map(type, match.seats)) == (Person, self.opponent)
            and hunts_only == (self.opponent is Nobody)
            and match.game.layout(1) != NO_SHIPS
            and not (match.game.unplaced and (match.over or not self.two_people))
            and (hunts_only or match.origin is None)
            and (match.clock is None or self.remote)
        )

    def with_memory(self, match: Match, _history: History) -> Match:
        """Gives the opponent in a new match what it knows about this player's past games."""
        return match

    def shown_name(self, stored: str) -> str:
        return stored

    def acting_side(self, _match: Match, seat: int) -> int | None:
        """Returns the side that this seat's browser plays now, or None during a hand-over."""
        return seat

    def put_down(self, match: Match) -> Match:
        """Returns the match with nobody holding the shared device."""
        return match

    def after_shot(self, match: Match) -> Match:
        return match

    def shots_still_needed(self, _match: Match, _loser: int) -> int | None:
        """Returns how many more shots the loser needed to win, if that can be known."""
        return None

    def hand_over(self, _match: Match) -> Match:
        raise RuleError(Message("There is nothing to hand over now."))

    def for_one_player(self, match: Match) -> Match:
        """Returns the match as it must be after its two players are merged into one."""
        return match

    def can_hint(self, match: Match) -> bool:
        return not (self.two_people or match.origin)

    def can_discard(self, match: Match) -> bool:
        return not (match.over or isinstance(match.origin, Daily | Challenge))

    def can_close(self, _match: Match, _seat: int, _idle_seconds: float) -> bool:
        return False

    def _match(self, game: Game, seats: tuple[Seat, Seat], rng: Random) -> Match:
        return Match(game, rng.getrandbits(128), self.code, seats)
