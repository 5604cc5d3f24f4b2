"""Plays strategies against the same seeded fleets."""

import signal
from array import array
from collections.abc import Iterator, MutableSequence, Sequence
from multiprocessing import get_context
from random import Random
from time import perf_counter
from typing import NamedTuple

from webapp.bots.evasion import Hunt, hide_well, hunt_of
from webapp.bots.hiding import HIDERS
from webapp.bots.reputation import GAMES_REMEMBERED, Reputation
from webapp.bots.strategies import Strategy, facing
from webapp.rules.budget import Budget
from webapp.rules.cells import Cell, Layout
from webapp.rules.errors import RuleError
from webapp.rules.game import Game
from webapp.rules.ruleset import Rules
from webapp.rules.view import View


def shots_to_sink(
    strategy: Strategy, rules: Rules, layout: Layout, rng: Random, budget: Budget | None = None
) -> int:
    """Without a budget for the whole game, each shot has its own.

    >>> from webapp.bots.strategies import STRATEGIES
    >>> from webapp.rules.cells import Direction, Placement
    >>> from webapp.rules.ruleset import Ship
    >>> rules = Rules(5, 1, (Ship("Destroyer", 2),))
    >>> layout = (Placement(Cell(0, 2), Direction.ACROSS, 2),)
    >>> shots_to_sink(STRATEGIES["sweep"], rules, layout, Random(0))
    4
    """
    return len(_play_out(strategy, rules, layout, rng, budget).shots)


def _play_out(
    strategy: Strategy, rules: Rules, layout: Layout, rng: Random, budget: Budget | None = None
) -> View:
    game = Game.solo(rules, layout)
    while game.winner is None:
        game = game.fire(0, strategy(game.views[0], rng, budget or Budget()))
    return game.views[0]


class Deal(NamedTuple):
    """How one game's fleet comes about: from a seed, unless it is given."""

    seed: int
    fleet_seed: int  # Games that repeat a fleet share one.
    fleet: Layout | None = None


class Bout(NamedTuple):
    """One match, over which both sides remember. Only the admiral hides from the strategy."""

    rules: Rules
    hider: str
    strategy: str
    deals: Sequence[Deal]
    expects_people: bool = False


class Result(NamedTuple):
    bout: Bout
    move_seconds: list[Sequence[float]]  # For each game, one for each shot.


def play_bout(bout: Bout) -> Result:
    rules, reputation, hunts = bout.rules, Reputation(bout.expects_people), list[Hunt]()
    fleets: dict[int, Layout] = {}
    result = Result(bout, [])
    for seed, fleet_seed, given in bout.deals:
        if fleet_seed not in fleets:
            fleets[fleet_seed] = given or _hide(bout, fleet_seed, hunts[-GAMES_REMEMBERED:])
        seconds = array("f")
        strategy = _timed(facing(bout.strategy, reputation), seconds)
        view = _play_out(strategy, rules, fleets[fleet_seed], Random(f"shots {seed}"))
        result.move_seconds.append(seconds)
        reputation = reputation.after(fleets[fleet_seed])
        hunts.append(hunt_of(view))
    return result


def _hide(bout: Bout, seed: int, hunts: list[Hunt]) -> Layout:
    hider, rng = HIDERS[bout.hider], Random(f"fleet {bout.hider} {seed}")
    try:
        return hide_well(bout.rules, rng, hunts) if hider is hide_well else hider(bout.rules, rng)
    except RuleError as error:
        raise RuleError(f"the hider {bout.hider}: {error}") from None


def _timed(strategy: Strategy, seconds: MutableSequence[float]) -> Strategy:
    """A move's time includes rebuilding the view from its bare shots, as a request must."""

    def timed(view: View, rng: Random, budget: Budget) -> Cell:
        started = perf_counter()
        cell = strategy(View(view.rules).after(*view.shots), rng, budget)
        seconds.append(perf_counter() - started)
        return cell

    return timed


def play_bouts(bouts: Sequence[Bout], jobs: int) -> Iterator[Result]:
    if jobs == 1:
        yield from map(play_bout, bouts)
        return
    with get_context("spawn").Pool(jobs, _ignore_interrupts) as pool:
        yield from pool.imap(play_bout, bouts, chunksize=max(1, 8 // len(bouts[0].deals)))


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
