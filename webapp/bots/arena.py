"""Plays strategies against the same seeded fleets, and measures them."""

import signal
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from multiprocessing import get_context
from random import Random
from statistics import fmean, median, stdev
from time import perf_counter
from typing import NamedTuple

import numpy as np

from webapp.bots.hiding import HIDERS
from webapp.bots.strategies import STRATEGIES, Strategy
from webapp.rules.budget import Budget
from webapp.rules.cells import Cell, Layout
from webapp.rules.game import Game
from webapp.rules.ruleset import Rules
from webapp.rules.view import View

BASELINE = "density"


def shots_to_sink(
    strategy: Strategy, rules: Rules, layout: Layout, rng: Random, budget: Budget | None = None
) -> int:
    """Without a budget for the whole game, each shot has its own.

    >>> from webapp.rules.cells import Direction, Placement
    >>> from webapp.rules.ruleset import Ship
    >>> rules = Rules(5, 1, (Ship("Destroyer", 2),))
    >>> layout = (Placement(Cell(0, 2), Direction.ACROSS, 2),)
    >>> shots_to_sink(STRATEGIES["sweep"], rules, layout, Random(0))
    4
    """
    game = Game.solo(rules, layout)
    while game.winner is None:
        game = game.fire(0, strategy(game.views[0], rng, budget or Budget()))
    return len(game.shots)


class Bout(NamedTuple):
    """One game. The fleet follows from the hider and the seed, whatever the strategy."""

    rules: Rules
    hider: str
    strategy: str
    seed: int


class Result(NamedTuple):
    bout: Bout
    move_seconds: Sequence[float]  # One for each shot.


def play_bout(bout: Bout) -> Result:
    """A move's time includes rebuilding the view from its bare shots, as a request must."""
    layout = HIDERS[bout.hider](bout.rules, Random(f"fleet {bout.hider} {bout.seed}"))
    seconds = array("f")

    def timed(view: View, rng: Random, budget: Budget) -> Cell:
        started = perf_counter()
        cell = STRATEGIES[bout.strategy](View(view.rules).after(*view.shots), rng, budget)
        seconds.append(perf_counter() - started)
        return cell

    shots_to_sink(timed, bout.rules, layout, Random(f"shots {bout.seed}"))
    return Result(bout, seconds)


def play_bouts(bouts: Sequence[Bout], jobs: int) -> Iterator[Result]:
    if jobs == 1:
        yield from map(play_bout, bouts)
        return
    with get_context("spawn").Pool(jobs, _ignore_interrupts) as pool:
        yield from pool.imap(play_bout, bouts, chunksize=8)


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.


class Mean(NamedTuple):
    value: float
    error: float  # The standard error; NaN for a single game.


def mean_of(values: Sequence[int]) -> Mean:
    error = stdev(values) / sqrt(len(values)) if len(values) > 1 else float("nan")
    return Mean(fmean(values), error)


@dataclass(frozen=True)
class Standing:
    """One strategy against one hider."""

    hider: str
    strategy: str
    shots: list[int]  # By seed.
    mean: Mean
    median: float
    against_baseline: Mean  # Paired: the same fleets for both.
    move_ms: float
    move_ms_p99: float


def standings(results: Sequence[Result]) -> list[Standing]:
    """The results must include the baseline's, for the same seeds in the same order."""
    groups: dict[tuple[str, str], list[Sequence[float]]] = {}
    for bout, seconds in results:
        groups.setdefault((bout.hider, bout.strategy), []).append(seconds)
    table = []
    for (hider, strategy), games in groups.items():
        shots = [len(game) for game in games]
        baseline = [len(game) for game in groups[hider, BASELINE]]
        difference = mean_of([ours - theirs for ours, theirs in zip(shots, baseline, strict=True)])
        move_ms = 1000 * np.concatenate(games)
        timing = float(move_ms.mean()), float(np.percentile(move_ms, 99))
        table.append(
            Standing(hider, strategy, shots, mean_of(shots), median(shots), difference, *timing)
        )
    return table
