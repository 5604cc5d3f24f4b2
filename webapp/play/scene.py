"""A game as one side may see it. Pages are drawn from this, so they cannot leak a ship."""

from dataclasses import dataclass
from enum import StrEnum

from webapp.play.turns import acting_side, can_discard, next_to_act, opponent_is_gone
from webapp.rules.cells import Layout
from webapp.rules.game import other
from webapp.rules.ruleset import Rules
from webapp.rules.shots import Outcome, Shot
from webapp.rules.view import View
from webapp.storage.games import Saved
from webapp.storage.records import Level, Mode, Record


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
    mode: Mode
    level: Level
    rules: Rules
    status: Status
    you: str  # During a hand-over, whoever is next.
    opponent: str
    target: View
    incoming: View  # The opponent's shots.
    fleet: Layout | None
    revealed: Layout | None  # The opponent's fleet, once the game is over.
    you_fired_last: bool
    begun: bool
    must_place: bool
    ending: str | None  # "sunk", "resigned" or "closed"
    assisted: bool
    hint_shown: bool
    invitation: str | None  # While it is unanswered.
    can_discard: bool
    can_close: bool

    @property
    def moves(self) -> int:
        return len(self.target.shots)


def side_name(record: Record, side: int) -> str:
    if record.mode.two_people:
        return record.names[side] or f"Player {side + 1}"
    return "Computer" if side else "Player"


def scene_of(saved: Saved, now: float) -> Scene:
    record, game = saved.record, saved.record.game
    acting = acting_side(saved)
    side = next_to_act(record) if acting is None else acting
    return Scene(
        id=saved.id,
        version=saved.version,
        mode=record.mode,
        level=record.level,
        rules=game.rules,
        status=_status(record, acting),
        you=side_name(record, side),
        opponent=side_name(record, other(side)),
        target=game.views[side],
        incoming=game.views[other(side)],
        fleet=None if acting is None else game.layout(side),
        revealed=game.layout(other(side)) if record.over else None,
        you_fired_last=game.fired_last == side,
        begun=not record.unplaced,
        must_place=acting in record.unplaced,
        ending=_ending(record),
        assisted=record.hint_at is not None,
        hint_shown=record.hint_at == len(game.shots) and not record.over,
        invitation=saved.invitation if record.unplaced else None,
        can_discard=can_discard(record),
        can_close=opponent_is_gone(saved, now),
    )


def _status(record: Record, side: int | None) -> Status:
    if side is None:
        return Status.HANDOVER
    if record.over:
        return Status.WON if record.winner == side else Status.LOST
    yours = side in record.unplaced if record.unplaced else record.game.turn == side
    return Status.YOUR_TURN if yours else Status.WAITING


def _ending(record: Record) -> str | None:
    if not record.over:
        return None
    if record.absent is not None:
        return "closed"
    return "sunk" if record.resigned is None else "resigned"


def last_turn(view: View) -> tuple[Shot, ...]:
    """One shot or, when a hit shoots again, the run that ends with the latest."""
    start = len(view.shots) - 1
    while (
        view.rules.shoot_again and start > 0 and view.shots[start - 1].outcome is not Outcome.MISS
    ):
        start -= 1
    return view.shots[start:]
