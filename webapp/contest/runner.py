"""Plays all the games of a contest."""

from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import closing
from threading import Event
from typing import NamedTuple

from webapp.contest.arena import MatchResult, play_match, play_matches
from webapp.contest.entrants.entries import Entry
from webapp.contest.entrants.program_player import ProgramPlayer
from webapp.contest.entrants.warm_up import player_for, warm_up
from webapp.contest.plan import Plan
from webapp.contest.progress import Progress
from webapp.contest.standings import Standing
from webapp.support.errors import FAILED, CommandError
from webapp.support.processes import supervised


class Contest(NamedTuple):
    plan: Plan
    standings: dict[str, dict[str, Standing]]  # By hider and player.
    players: dict[str, ProgramPlayer]  # By entry.

    @property
    def given_up(self) -> dict[str, str]:
        """Returns the entries that have no rank, each with the reason."""
        return {name: player.failure for name, player in self.players.items() if player.failure}


def run_contest(plan: Plan, jobs: int) -> Contest:
    """Plays the entries first and our strategies after, so that our workers slow no entry down."""
    standings = {
        hider: {name: Standing(plan.rules, hider, name, plan.block) for name in plan.names}
        for hider in plan.hiders
    }
    contest, stopping = Contest(plan, standings, {}), Event()
    entered = [standings[plan.hiders[0]][entry.name] for entry in plan.entries]
    progress = Progress(plan.game_count, entered)

    def record(result: MatchResult) -> None:
        standings[result.match.hider][result.match.name].add(result.games)
        progress.advance(len(result.games))

    def play_entry(entry: Entry) -> None:
        """Plays one game at a time, so that the result does not depend on the number of jobs."""
        best = warm_up(entry, plan.rules)
        progress.warn_if_slow(entry.name, best.seconds, len(plan.seeds) * len(plan.hiders))
        player = contest.players[entry.name] = player_for(best.entry)
        try:
            for match in plan.matches(entry.name):
                if stopping.is_set():
                    return
                record(play_match(match, player))
                if plan.match > 1:  # Every player starts each match with no memory.
                    player.stop()
        finally:
            player.stop()
        progress.announce(standings[plan.hiders[0]][entry.name])

    matches = (match for name in plan.strategies for match in plan.matches(name))
    with closing(progress), supervised(), ThreadPoolExecutor(jobs) as threads:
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
