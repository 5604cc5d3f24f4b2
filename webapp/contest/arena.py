"""Plays matches against seeded fleets, so that every player meets the same ones."""

import signal
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import islice
from multiprocessing import active_children, get_context
from random import Random
from typing import NamedTuple

from webapp.bots.hiding.evasion import Hunt, hide_well, hunt_of
from webapp.bots.hiding.hiders import HIDERS
from webapp.bots.opponents.reputation import GAMES_REMEMBERED, Reputation
from webapp.bots.players import Player, StrategyPlayer
from webapp.bots.referee import Played, referee
from webapp.rules.cells import Layout
from webapp.rules.errors import RuleError
from webapp.rules.ruleset import Rules

GAMES_A_TASK = 8  # Fewer, and handing them to a worker would cost more than playing them.
TASKS_AHEAD = 4  # For each worker.


class Deal(NamedTuple):
    """How one game's fleet comes about: from a seed, unless it is given."""

    seed: int
    fleet_seed: int  # Games that repeat a fleet share one.
    fleet: Layout | None = None


class Bout(NamedTuple):
    """One match, over which both sides remember. Only the admiral hides from the player."""

    rules: Rules
    hider: str
    name: str  # The player's.
    deals: Sequence[Deal]
    expects_people: bool = False


class BoutResult(NamedTuple):
    bout: Bout
    games: list[Played]


def play_bout(bout: Bout, player: Player | None = None) -> BoutResult:
    """Without a player, it is our strategy of the bout's name."""
    player = player or StrategyPlayer(bout.name, Reputation(bout.expects_people))
    games, hunts, last_seed = list[Played](), deque[Hunt](maxlen=GAMES_REMEMBERED), None
    for seed, fleet_seed, given in bout.deals:
        if fleet_seed != last_seed:
            fleet, last_seed = given or _hide(bout, fleet_seed, list(hunts)), fleet_seed
        games.append(referee(player, bout.rules, fleet, Random(f"shots {seed}")))
        hunts.append(hunt_of(games[-1].view))
    return BoutResult(bout, games)


def _hide(bout: Bout, seed: int, hunts: list[Hunt]) -> Layout:
    hider, rng = HIDERS[bout.hider], Random(f"fleet {bout.hider} {seed}")
    try:
        return hide_well(bout.rules, rng, hunts) if hider is hide_well else hider(bout.rules, rng)
    except RuleError as error:
        raise RuleError(f"the hider {bout.hider}: {error}") from None


def play_bouts(bouts: Iterable[Bout], jobs: int) -> Generator[BoutResult, None, None]:
    """Our strategies' bouts, in order. Raises BrokenProcessPool if a worker is killed."""
    if jobs == 1:
        yield from map(play_bout, bouts)
        return
    pending: deque[Future[list[BoutResult]]] = deque()
    # It starts a worker only when a task finds none idle.
    with ProcessPoolExecutor(jobs, get_context("spawn"), _ignore_interrupts) as pool:
        try:
            for task in _tasks(iter(bouts)):
                pending.append(pool.submit(_play_task, task))
                if len(pending) > jobs * TASKS_AHEAD:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        except BaseException:
            for worker in active_children():  # Or they would first finish their tasks.
                worker.kill()
            raise


def _tasks(bouts: Iterator[Bout]) -> Iterator[list[Bout]]:
    for first in bouts:
        yield [first, *islice(bouts, (GAMES_A_TASK - 1) // len(first.deals))]


def _play_task(bouts: list[Bout]) -> list[BoutResult]:
    return list(map(play_bout, bouts))


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
