"""Plays matches against seeded fleets, so that every player meets the same fleets."""

import signal
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from itertools import islice
from multiprocessing import active_children, get_context
from random import Random
from typing import NamedTuple

from webapp.bots.hiding.evasion import Hunt, hide_well, hunt_of
from webapp.bots.hiding.hiders import HIDERS
from webapp.bots.opponents.reputation import GAMES_REMEMBERED, Reputation
from webapp.bots.players import Player, StrategyPlayer
from webapp.bots.referee import PlayedGame, referee
from webapp.rules.cells import Layout
from webapp.rules.errors import RuleError
from webapp.rules.messages import Message
from webapp.rules.ruleset import Rules

GAMES_PER_TASK = 8  # With fewer games, sending a task to a worker costs more than playing it.
QUEUED_TASKS_PER_WORKER = 4


class GamePlan(NamedTuple):
    """The seeds of one game. Its fleet comes from `fleet_seed`, unless `fleet` is given."""

    seed: int
    fleet_seed: int  # Games that repeat a fleet share this seed.
    fleet: Layout | None = None


class MatchPlan(NamedTuple):
    """One player's match against one hider. Only the admiral hider learns from the player."""

    rules: Rules
    hider: str
    name: str  # The player's name.
    games: Sequence[GamePlan]
    expects_people: bool = False


class MatchResult(NamedTuple):
    match: MatchPlan
    games: list[PlayedGame]


def play_match(match: MatchPlan, player: Player | None = None) -> MatchResult:
    """Plays a match. The default player is our strategy with the name in the plan."""
    player = player or StrategyPlayer(match.name, Reputation(match.expects_people))
    games: list[PlayedGame] = []
    hunts: deque[Hunt] = deque(maxlen=GAMES_REMEMBERED)
    last_seed = None
    for seed, fleet_seed, given in match.games:
        if fleet_seed != last_seed:
            fleet, last_seed = given or _hide(match, fleet_seed, list(hunts)), fleet_seed
        games.append(referee(player, match.rules, fleet, Random(f"shots {seed}")))
        hunts.append(hunt_of(games[-1].view))
    return MatchResult(match, games)


def _hide(match: MatchPlan, seed: int, hunts: list[Hunt]) -> Layout:
    hider, rng = HIDERS[match.hider], Random(f"fleet {match.hider} {seed}")
    try:
        return hide_well(match.rules, rng, hunts) if hider is hide_well else hider(match.rules, rng)
    except RuleError as error:
        raise RuleError(
            Message("the hider {name}: {reason}", name=match.hider, reason=error.message)
        ) from None


def play_matches(matches: Iterable[MatchPlan], jobs: int) -> Generator[MatchResult, None, None]:
    """Plays our strategies' matches in order. Raises BrokenProcessPool if a worker is killed."""
    if jobs == 1:
        yield from map(play_match, matches)
        return
    pending: deque[Future[list[MatchResult]]] = deque()
    ignore_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)  # The parent handles it.
    # The pool starts a worker only when no worker is idle.
    with ProcessPoolExecutor(jobs, get_context("spawn"), ignore_ctrl_c) as pool:
        try:
            for task in _tasks(iter(matches)):
                pending.append(pool.submit(_play_task, task))
                if len(pending) > jobs * QUEUED_TASKS_PER_WORKER:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        except BaseException:
            for worker in active_children():  # Otherwise they would finish their tasks first.
                worker.kill()
            raise


def _tasks(matches: Iterator[MatchPlan]) -> Iterator[list[MatchPlan]]:
    for first in matches:
        yield [first, *islice(matches, (GAMES_PER_TASK - 1) // len(first.games))]


def _play_task(matches: list[MatchPlan]) -> list[MatchResult]:
    return list(map(play_match, matches))
