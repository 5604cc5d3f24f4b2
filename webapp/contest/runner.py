"""Plays all the games of a contest."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import closing
from threading import Event
from typing import NamedTuple

from webapp.contest.arena import MatchResult, play_match, play_matches
from webapp.contest.entrants.entries import Entry
from webapp.contest.entrants.piped import PipedPlayer
from webapp.contest.entrants.relayed import RelayedPlayer
from webapp.contest.plan import Plan
from webapp.contest.standings import Standing
from webapp.support.errors import FAILED, CommandError
from webapp.support.processes import supervised


class Contest(NamedTuple):
    plan: Plan
    standings: dict[str, dict[str, Standing]]  # By hider and player.
    given_up: dict[str, str]  # The reason, by entry.
    advice: dict[str, set[str]]  # By entry.


def run_contest(plan: Plan, jobs: int, progress: Callable[[int], object]) -> Contest:
    """Plays the entries first and our strategies after, so that our workers slow no entry down."""
    standings: dict[str, dict[str, Standing]] = {}
    for hider in plan.hiders:
        standings[hider] = {
            name: Standing(plan.rules_for(name), hider, name, plan.block) for name in plan.names
        }
    contest, stopping = Contest(plan, standings, {}, {}), Event()

    def record(result: MatchResult) -> None:
        standings[result.match.hider][result.match.name].add(result.games)
        progress(len(result.games))

    def play_entry(entry: Entry) -> None:
        """Plays one game at a time, so that the result does not depend on the number of jobs."""
        player = RelayedPlayer(entry) if entry.starts_a_server else PipedPlayer(entry)
        try:
            for match in plan.matches(entry.name):
                if stopping.is_set():
                    break
                record(play_match(match, player))
                if plan.match > 1:  # Every player starts each match with no memory.
                    player.stop()
        finally:
            player.stop()
        contest.advice[entry.name] = player.advice
        if player.failure:
            contest.given_up[entry.name] = player.failure

    matches = (match for name in plan.strategies for match in plan.matches(name))
    with supervised(), ThreadPoolExecutor(jobs) as threads:
        try:
            list(threads.map(play_entry, plan.entries))
            with closing(play_matches(matches, jobs)) as results:
                for result in results:
                    record(result)
        except BrokenExecutor:
            message = "a worker was killed, perhaps for want of memory; try fewer --jobs"
            raise CommandError(message, FAILED) from None
        finally:
            stopping.set()
    return contest
