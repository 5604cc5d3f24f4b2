"""A game as one side may see it. Pages are drawn from this, so they cannot leak a ship."""

from dataclasses import dataclass
from enum import StrEnum

from webapp.play.modes import mode_of
from webapp.rules.cells import Layout
from webapp.rules.game import SIDES, other
from webapp.rules.match import Closed, Level, Match, Person
from webapp.rules.origins import Origin
from webapp.rules.ruleset import Rules, Turn
from webapp.rules.shots import Outcome, Shot
from webapp.rules.view import View
from webapp.storage.games.store import SavedGame


class Status(StrEnum):
    YOUR_TURN = "your-turn"
    WAITING = "waiting"
    HANDOVER = "handover"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True)
class Scene:
    id: str
    version: int
    mode: str  # Only for looking up its words: what it allows is asked below.
    level: Level | None  # The computer's, if it plays.
    rules: Rules
    status: Status
    you: str  # During a hand-over, whoever is next.
    opponent: str
    names: tuple[str, ...]  # By side.
    score: tuple[int, ...]  # By side: the wins over a run of rematches.
    side: int
    idle_seconds: float
    up_next: str  # Who must place or fire.
    shots_due: int  # In your next volley.
    target: View
    incoming: View  # The opponent's shots.
    fleet: Layout | None
    revealed: Layout | None  # The opponent's fleet, once the game is over.
    origin: Origin | None
    secret: bool  # The opponent's fleet is still kept from all who have not sunk it.
    you_fired_last: bool
    begun: bool
    must_place: bool
    ending: str | None  # "sunk", "resigned" or "closed"
    assisted: bool
    hint_shown: bool
    invitation: str | None  # While it is unanswered.
    two_people: bool
    shares_device: bool
    remote: bool
    can_hint: bool
    can_challenge: bool
    can_keep_fleet: bool
    can_discard: bool
    can_close: bool

    @property
    def awaits_you(self) -> bool:
        return self.status is not Status.WAITING or self.shares_device

    @property
    def can_aim_ahead(self) -> bool:
        return self.status is Status.WAITING and self.remote and not self.can_close

    @property
    def moves(self) -> int:
        return len(self.target.shots)


def side_name(match: Match, side: int) -> str:
    names = [_given_name(match, each) for each in SIDES]
    alike = names[0].casefold() == names[1].casefold()
    return f"{names[side]} ({side + 1})" if alike else names[side]


def _given_name(match: Match, side: int) -> str:
    seat = match.seats[side]
    if not isinstance(seat, Person):
        return "Computer"
    return seat.name or (f"Player {side + 1}" if mode_of(match).two_people else "Player")


def scene_of(saved: SavedGame, now: float) -> Scene:
    match, game, mode = saved.match, saved.match.game, mode_of(saved.match)
    acting = mode.acting_side(match, saved.side)
    side = match.next_to_act if acting is None else acting
    names = tuple(side_name(match, each) for each in SIDES)
    secret = match.is_secret(now)
    withheld = secret and not game.views[side].all_sunk
    return Scene(
        id=saved.id,
        version=saved.version,
        mode=match.mode,
        level=match.level,
        rules=game.rules,
        status=_status(match, acting),
        you=names[side],
        opponent=names[other(side)],
        names=names,
        score=tuple(map(match.wins, SIDES)),
        side=side,
        idle_seconds=now - saved.updated,
        up_next=names[match.next_to_act],
        shots_due=0 if match.over else game.shots_due(side),
        target=game.views[side],
        incoming=game.views[other(side)],
        fleet=None if acting is None else game.layout(side) or None,
        revealed=game.layout(other(side)) if match.over and not withheld else None,
        origin=match.origin,
        secret=secret,
        you_fired_last=game.fired_last == side,
        begun=not game.unplaced,
        must_place=acting in game.unplaced,
        ending=_ending(match),
        assisted=match.person(side).assisted,
        hint_shown=match.shows_hint(side),
        invitation=saved.invitation if game.unplaced else None,
        two_people=mode.two_people,
        shares_device=mode.shares_device,
        remote=mode.remote,
        can_hint=mode.can_hint(match),
        can_challenge=match.over and not (mode.two_people or secret),
        can_keep_fleet=mode.can_keep_fleet,
        can_discard=mode.can_discard(match),
        can_close=mode.can_close(match, saved.side, now - saved.updated),
    )


def _status(match: Match, side: int | None) -> Status:
    if side is None:
        return Status.HANDOVER
    if match.over:
        return Status.WON if match.winner == side else Status.LOST
    yours = side in (match.game.unplaced or [match.game.turn])
    return Status.YOUR_TURN if yours else Status.WAITING


def _ending(match: Match) -> str | None:
    if match.ending is None:
        return "sunk" if match.over else None
    return "closed" if isinstance(match.ending, Closed) else "resigned"


def last_turn(view: View) -> tuple[Shot, ...]:
    """The last volley or, when a hit shoots again, the run of shots that ends with the latest."""
    if view.rules.turn is not Turn.AGAIN:
        return view.volleys[-1] if view.volleys else ()
    start = len(view.shots) - 1
    while start > 0 and view.shots[start - 1].outcome is not Outcome.MISS:
        start -= 1
    return view.shots[start:]
