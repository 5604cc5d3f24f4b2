"""The games of one run of the bench, and the playing of them."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import takewhile
from math import lcm
from threading import Event
from typing import NamedTuple

from webapp.contest.arena import Bout, BoutResult, Deal, play_bout, play_bouts
from webapp.contest.entrants.entries import Entry
from webapp.contest.entrants.piped import Piped
from webapp.contest.entrants.relayed import Relayed
from webapp.contest.standings import Standing
from webapp.rules.cells import Layout
from webapp.rules.ruleset import Rules
from webapp.support.processes import supervised


@dataclass(frozen=True)
class Plan:
    rules: Rules
    hiders: list[str]
    strategies: list[str]
    entries: list[Entry]
    seeds: range  # One for each game.
    match: int
    repeat: int
    fleets: Sequence[Layout]  # If they are given, and not hidden.
    expects_people: bool

    @property
    def names(self) -> list[str]:
        return [*self.strategies, *(entry.name for entry in self.entries)]

    @property
    def block(self) -> int:
        """Games this far apart are independent."""
        return lcm(self.match, self.repeat)

    def rules_for(self, name: str) -> Rules:
        hears_names = any(entry.name == name and entry.hears_names for entry in self.entries)
        return replace(self.rules, name_hits=True) if hears_names else self.rules

    def bouts(self, name: str) -> Iterator[Bout]:
        rules, games = self.rules_for(name), range(len(self.seeds))
        for hider in self.hiders:
            for first in games[:: self.match]:
                deals = list(map(self._deal, games[first : first + self.match]))
                yield Bout(rules, hider, name, deals, self.expects_people)

    def _deal(self, game: int) -> Deal:
        fleet = self.fleets[game // self.repeat % len(self.fleets)] if self.fleets else None
        return Deal(self.seeds[game], self.seeds[game - game % self.repeat], fleet)


class Contest(NamedTuple):
    plan: Plan
    standings: dict[str, dict[str, Standing]]  # By hider and player.
    given_up: dict[str, str]  # Why, by entry.
    advice: dict[str, set[str]]  # By entry.


def hold(plan: Plan, jobs: int, progress: Callable[[int], object]) -> Contest:
    """The entries play first and by themselves, so that our workers cannot make them late."""
    standings = {
        hider: {
            name: Standing(plan.rules_for(name), hider, name, plan.block) for name in plan.names
        }
        for hider in plan.hiders
    }
    contest, stopping = Contest(plan, standings, {}, {}), Event()

    def record(result: BoutResult) -> None:
        standings[result.bout.hider][result.bout.name].add(result.games)
        progress(len(result.games))

    def play_entry(entry: Entry) -> None:
        """One game after another, so that the result does not depend on the number of jobs."""
        player = Relayed(entry) if entry.starts_a_server else Piped(entry)
        try:
            for bout in takewhile(lambda _: not stopping.is_set(), plan.bouts(entry.name)):
                record(play_bout(bout, player))
                if plan.match > 1:  # As our strategies do, it begins each match knowing nothing.
                    player.stop()
        finally:
            player.stop()
        contest.advice[entry.name] = player.advice
        if player.failure:
            contest.given_up[entry.name] = player.failure

    bouts = (bout for name in plan.strategies for bout in plan.bouts(name))
    with supervised(), ThreadPoolExecutor(jobs) as threads:
        try:
            list(threads.map(play_entry, plan.entries))
        finally:
            stopping.set()
        with closing(play_bouts(bouts, jobs)) as results:
            for result in results:
                record(result)
    return contest
