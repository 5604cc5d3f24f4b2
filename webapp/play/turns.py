"""What a player can do in a game. Each returns the new record, or raises a RuleError."""

from dataclasses import replace
from random import Random

from webapp.bots.strategies import STRATEGIES
from webapp.rules.budget import Budget
from webapp.rules.cells import Cell
from webapp.rules.errors import RuleError
from webapp.rules.game import other
from webapp.storage.games import Saved
from webapp.storage.records import Level, Mode, Record

COMPUTER = 1
LEVEL_STRATEGIES = {
    Level.EASY: "random",
    Level.MEDIUM: "hunt",
    Level.HARD: "density",
    Level.ADMIRAL: "admiral",
}
GONE_AFTER_SECONDS = 24 * 60 * 60


def acting_side(saved: Saved) -> int | None:
    """Whom a request from this seat speaks for. Nobody, while a device is handed over."""
    record = saved.record
    if record.mode is not Mode.HOTSEAT:
        return saved.side
    return record.winner if record.over else record.holder


def next_to_act(record: Record) -> int:
    return record.unplaced[0] if record.unplaced else record.game.turn


def _side_in_play(saved: Saved) -> int:
    side = acting_side(saved)
    if saved.record.over:
        raise RuleError("The game is over.")
    if saved.record.unplaced:
        raise RuleError("The game has not begun: a fleet is still to be placed.")
    if side is None:
        raise RuleError("The device is being handed over.")
    return side


def take_shot(saved: Saved, cell: Cell) -> Record:
    """The player's shot and the computer's whole reply."""
    record = saved.record
    game = record.game.fire(_side_in_play(saved), cell)
    if record.mode is Mode.COMPUTER:
        strategy, budget = STRATEGIES[LEVEL_STRATEGIES[record.level]], Budget()
        while game.turn == COMPUTER and game.winner is None:
            view = game.views[COMPUTER]
            rng = Random(f"{record.seed} {len(view.shots)}")
            game = game.fire(COMPUTER, strategy(view, rng, budget))
    return replace(record, game=game)


def resign(saved: Saved) -> Record:
    return replace(saved.record, resigned=_side_in_play(saved))


def take_hint(saved: Saved) -> Record:
    if saved.record.mode.two_people:
        raise RuleError("There are no hints between two people.")
    _side_in_play(saved)
    return replace(saved.record, hint_at=len(saved.record.game.shots))


def hand_over(saved: Saved) -> Record:
    """In hotseat: put the device down after a turn, or pick it up for one."""
    record = saved.record
    if record.mode is not Mode.HOTSEAT or record.over or record.holder == next_to_act(record):
        raise RuleError("There is nothing to hand over now.")
    return replace(record, holder=next_to_act(record) if record.holder is None else None)


def opponent_is_gone(saved: Saved, now: float) -> bool:
    record = saved.record
    waiting = not (record.over or record.unplaced) and record.game.turn != saved.side
    return record.mode is Mode.FRIEND and waiting and now - saved.updated >= GONE_AFTER_SECONDS


def close(saved: Saved, now: float) -> Record:
    if not opponent_is_gone(saved, now):
        raise RuleError("A game can be closed once your opponent has not moved for a day.")
    return replace(saved.record, absent=other(saved.side))


def can_discard(record: Record) -> bool:
    """Once two browsers are playing, the game is not one player's to throw away."""
    return not record.over and (record.mode is not Mode.FRIEND or bool(record.unplaced))
