"""The actions that a player can take. Each returns the new match, or raises a RuleError."""

from dataclasses import replace
from random import Random

from webapp.play.modes import mode_of
from webapp.rules.cells import Cell, Layout
from webapp.rules.errors import RuleError
from webapp.rules.game import other
from webapp.rules.match import Closed, Computer, Match, Resigned
from webapp.rules.messages import Message


def place_fleet(match: Match, side: int, layout: Layout, name: str) -> Match:
    placed = replace(match, game=match.game.with_fleet(side, layout))
    if not mode_of(match).paired:
        placed = placed.with_seat(side, replace(match.person(side), name=name))
    return mode_of(match).put_down(placed)


def fire(match: Match, seat: int, *cells: Cell) -> Match:
    game = match.game.fire(_side_in_play(match, seat), *cells)
    return mode_of(match).after_shot(replace(match, game=game))


def resign(match: Match, seat: int) -> Match:
    return replace(match, ending=Resigned(_side_in_play(match, seat)))


def take_hint(match: Match, seat: int) -> Match:
    if not mode_of(match).can_hint(match):
        raise RuleError(Message("There are no hints in this kind of game."))
    side = _side_in_play(match, seat)
    return match.with_seat(side, replace(match.person(side), hint_at=len(match.game.shots)))


def hand_over(match: Match, _seat: int) -> Match:
    return mode_of(match).hand_over(match)


def take_device(match: Match, _seat: int) -> Match:
    """Gives the shared device to the side that acts next, whoever held it last."""
    mode = mode_of(match)
    return mode.hand_over(mode.put_down(match))


def close(match: Match, seat: int, idle_seconds: float) -> Match:
    if not mode_of(match).can_close(match, seat, idle_seconds):
        raise RuleError(Message("You can close the game after a day with no shot."))
    return replace(match, ending=Closed(other(seat)))


def rematch(match: Match, rng: Random, *, same_fleet: bool, move_up: bool) -> Match:
    if not match.over:
        raise RuleError(Message("Finish this game before a rematch."))
    for side, seat in enumerate(match.seats):
        if move_up and isinstance(seat, Computer):
            match = match.with_seat(side, Computer(seat.level.next or seat.level))
    return mode_of(match).rematch(match, rng, same_fleet)


def _side_in_play(match: Match, seat: int) -> int:
    side = mode_of(match).acting_side(match, seat)
    if match.over:
        raise RuleError(Message("The game is over."))
    if match.game.unplaced:
        raise RuleError(Message("The game begins when both fleets are placed."))
    if side is None:
        raise RuleError(Message("The next player must take the device first."))
    return side
