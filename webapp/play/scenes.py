"""A game as one side may see it, with one type of scene for each stage of the game.

Pages are drawn from a scene and never from the game, so a page cannot show a hidden ship.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, Literal, assert_never

from webapp.play.modes import mode_of
from webapp.play.modes.mode import Mode
from webapp.rules.cells import Layout
from webapp.rules.game import SIDES, other
from webapp.rules.match import Closed, Level, Match, Person, Resigned, Stopped, TimedOut
from webapp.rules.messages import Message
from webapp.rules.origins import Origin
from webapp.rules.ruleset import Rules
from webapp.rules.view import View
from webapp.storage.games.store import SavedGame

EndingCode = Literal["sunk", "resigned", "closed", "timed_out", "stopped"]

COMPUTER, PLAYER = Message("Computer"), Message("Player")
NUMBERED_PLAYERS = [Message("Player {number}", number=side + 1) for side in SIDES]


class Status(StrEnum):
    """The values of `data-status` in the page contract."""

    YOUR_TURN = "your-turn"
    WAITING = "waiting"
    HANDOVER = "handover"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True)
class GameInfo:
    """The facts that every stage shows. None of them is a secret."""

    id: str
    version: int
    mode: Mode
    level: Level | None  # None unless the computer plays.
    rules: Rules
    origin: Origin | None
    turn_seconds: int | None  # None if the game has no clock.
    names: tuple[str, ...]  # By side.
    side: int  # The viewer's side. During a hand-over, it is the side that acts next.
    shots_due: int  # The number of shots in the viewer's next volley.
    idle_seconds: float

    @property
    def you(self) -> str:
        return self.names[self.side]

    @property
    def opponent(self) -> str:
        return self.names[other(self.side)]


@dataclass(frozen=True)
class Battle:
    """Both boards, once both fleets are placed."""

    target: View  # The viewer's shots.
    incoming: View  # The opponent's shots.
    fleet: Layout  # The viewer's ships. A solo player has none.
    you_fired_last: bool
    assisted: bool  # The viewer has taken a hint.
    score: tuple[int, ...]  # Each side's wins in a series of rematches.
    secret: bool  # The enemy fleet is a daily fleet that is not public yet.


@dataclass(frozen=True)
class Placing:
    """The viewer must place a fleet."""

    status: ClassVar = Status.YOUR_TURN
    game: GameInfo


@dataclass(frozen=True)
class Waiting:
    """The viewer has placed a fleet, and the opponent has not."""

    status: ClassVar = Status.WAITING
    game: GameInfo
    fleet: Layout
    invitation: str | None  # The link's secret, until somebody joins.
    can_discard: bool


@dataclass(frozen=True)
class HandOver:
    """Nobody holds the shared device, so no fleet is shown."""

    status: ClassVar = Status.HANDOVER
    game: GameInfo


@dataclass(frozen=True)
class Playing:
    status: Literal[Status.YOUR_TURN, Status.WAITING]
    game: GameInfo
    battle: Battle
    hint_shown: bool
    can_hint: bool
    can_close: bool


@dataclass(frozen=True)
class Over:
    status: Literal[Status.WON, Status.LOST]
    game: GameInfo
    battle: Battle
    ending: EndingCode
    has_result: bool
    revealed: Layout | None  # The enemy fleet. None while it is a secret.
    can_challenge: bool


Scene = Placing | Waiting | HandOver | Playing | Over


def scene_of(saved: SavedGame, now: float) -> Scene:
    match, mode = saved.match, mode_of(saved.match)
    side = mode.acting_side(match, saved.side)
    if side is None:
        return HandOver(_game_info(saved, match.next_to_act, now))
    game = _game_info(saved, side, now)
    if side in match.game.unplaced:
        return Placing(game)
    battle = _battle(match, side, now)
    if match.game.unplaced:
        return Waiting(game, battle.fleet, saved.invitation, mode.can_discard(match))
    if match.over:
        is_hidden = battle.secret and not battle.target.all_sunk
        return Over(
            Status.WON if match.winner == side else Status.LOST,
            game,
            battle,
            ending=ending_code(match),
            has_result=match.has_result,
            revealed=None if is_hidden else match.game.layout(other(side)),
            can_challenge=not (mode.two_people or battle.secret),
        )
    return Playing(
        Status.YOUR_TURN if match.game.turn == side else Status.WAITING,
        game,
        battle,
        hint_shown=match.shows_hint(side),
        can_hint=mode.can_hint(match),
        can_close=mode.can_close(match, saved.side, game.idle_seconds),
    )


def _game_info(saved: SavedGame, side: int, now: float) -> GameInfo:
    match = saved.match
    return GameInfo(
        id=saved.id,
        version=saved.version,
        mode=mode_of(match),
        level=match.level,
        rules=match.game.rules,
        origin=match.origin,
        turn_seconds=match.clock.seconds if match.clock else None,
        names=side_names(match),
        side=side,
        shots_due=0 if match.over else match.game.shots_due(side),
        idle_seconds=now - saved.updated,
    )


def _battle(match: Match, side: int, now: float) -> Battle:
    return Battle(
        target=match.game.views[side],
        incoming=match.game.views[other(side)],
        fleet=match.game.layout(side) or (),
        you_fired_last=match.game.fired_last == side,
        assisted=match.person(side).assisted,
        score=tuple(map(match.wins, SIDES)),
        secret=match.is_secret(now),
    )


def ending_code(match: Match) -> EndingCode:
    match match.ending:
        case None:
            return "sunk"
        case Resigned():
            return "resigned"
        case Closed():
            return "closed"
        case TimedOut():
            return "timed_out"
        case Stopped():
            return "stopped"
        case unhandled:
            assert_never(unhandled)


def side_names(match: Match) -> tuple[str, str]:
    """Returns a name for each side. Equal names get a number, so that they can be told apart."""
    host, guest = (_seat_name(match, side) for side in SIDES)
    if host.casefold() == guest.casefold():
        return _numbered(host, 1), _numbered(guest, 2)
    return host, guest


def _numbered(name: str, number: int) -> Message:
    return Message("{name} ({number})", name=name, number=number)


def _seat_name(match: Match, side: int) -> str:
    seat, mode = match.seats[side], mode_of(match)
    if not isinstance(seat, Person):
        return COMPUTER
    if seat.name:
        return mode.shown_name(seat.name)
    return NUMBERED_PLAYERS[side] if mode.two_people else PLAYER
