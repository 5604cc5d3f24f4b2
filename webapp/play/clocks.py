"""Runs the turn clock. No timer is needed: whoever next asks for a game settles its deadlines."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from webapp.rules.cells import Layout
from webapp.rules.clock import Clock
from webapp.rules.match import Match, Stopped, TimedOut

PLACING_SECONDS = 60
GRACE_SECONDS = 2  # A move from a slow link still counts if it is this late.
MISSES_THAT_LOSE = 3
SHARE_FOR_EACH_FURTHER_SHOT = 0.25  # So a salvo of five shots gets twice the time.


class Timer(NamedTuple):
    """A running clock, as a page shows it."""

    seconds_left: float
    missed: tuple[int, int]


def timer_of(match: Match, now: float) -> Timer | None:
    clock = match.clock
    if clock is None or clock.since is None or match.over:
        return None
    return Timer(max(0, _allowance(match, clock) - max(0, now - clock.since)), clock.missed)


def due_time(match: Match) -> float | None:
    """Returns the time when the match must be settled, if nobody moves before then."""
    clock = match.clock
    if clock is None or clock.since is None or match.over:
        return None
    deadline = clock.since + _allowance(match, clock) + GRACE_SECONDS
    return float(deadline if clock.stops is None else min(deadline, clock.stops))


def _allowance(match: Match, clock: Clock) -> float:
    if match.game.unplaced:
        return PLACING_SECONDS
    further_shots = match.game.shots_due(match.game.turn) - 1
    return clock.seconds * (1 + SHARE_FOR_EACH_FURTHER_SHOT * further_shots)


def started(match: Match, now: float) -> Match:
    """Starts the clock, unless it is running."""
    if match.clock is None or match.clock.since is not None:
        return match
    return replace(match, clock=replace(match.clock, since=now))


def after_placing(match: Match, now: float) -> Match:
    """The first turn begins when the second fleet is placed."""
    if match.clock is None or match.game.unplaced:
        return match
    return replace(match, clock=replace(match.clock, since=now, drafts=()))


def after_turn(match: Match, side: int, now: float, missed: int = 0) -> Match:
    if match.clock is None:
        return match
    first, second = match.clock.missed
    both = (missed, second) if side == 0 else (first, missed)
    return replace(match, clock=replace(match.clock, since=now, missed=both))


def with_draft(match: Match, side: int, layout: Layout) -> Match:
    """Notes the fleet that a side's screen shows. It is used if the time for placing runs out."""
    if match.clock is None or side not in match.game.unplaced:
        return match
    drafts = tuple(layout if each == side else old for each, old in enumerate(match.clock.drafts))
    return replace(match, clock=replace(match.clock, drafts=drafts))


def with_drafts_placed(match: Match, now: float) -> Match:
    game = match.game
    for side in game.unplaced:
        game = game.with_fleet(side, match.clock.drafts[side] if match.clock else ())
    return after_placing(replace(match, game=game), now)


def stopping_at(match: Match, moment: float) -> Match:
    return replace(match, clock=match.clock and replace(match.clock, stops=moment))


def settle(match: Match, now: float) -> Match:
    """Applies each deadline that has passed. The result does not depend on when this is called."""
    while match.clock and (due := due_time(match)) is not None and due <= now:
        clock, game = match.clock, match.game
        if game.unplaced:
            match = with_drafts_placed(match, due)
        elif due == clock.stops:
            match = replace(match, ending=Stopped(game.turn))
        else:
            match = _miss_turn(match, clock, due)
    return match


def _miss_turn(match: Match, clock: Clock, now: float) -> Match:
    game, side = match.game, match.game.turn
    missed = clock.missed[side] + 1
    if missed >= MISSES_THAT_LOSE:
        return after_turn(replace(match, ending=TimedOut(side)), side, now, missed)
    rng = Random(f"{match.seed} missed turn {len(game.volleys)}")
    while game.turn == side and game.winner is None:  # A hit may earn another shot.
        open_cells = game.rules.grid.cells(game.views[side].open)
        game = game.fire(side, *rng.sample(open_cells, game.shots_due(side)))
    numbers = range(len(match.game.views[side].shots) + 1, len(game.views[side].shots) + 1)
    clock = replace(clock, random_shots=(*clock.random_shots, *((side, n) for n in numbers)))
    return after_turn(replace(match, game=game, clock=clock), side, now, missed)
