"""Decides who plays which games in a contest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import lcm

from webapp.contest.arena import GamePlan, MatchPlan
from webapp.contest.entrants.entries import Entry
from webapp.contest.entrants.program_player import check_playable
from webapp.contest.fleet_folder import MAX_FLEETS
from webapp.rules.cells import Layout
from webapp.rules.ruleset import Rules
from webapp.support.errors import CommandError

# Every game's score is kept in memory, and so is a whole match while it is played.
MAX_GAMES, MAX_MATCH = 10_000_000, MAX_FLEETS


@dataclass(frozen=True)
class Plan:
    rules: Rules
    hiders: list[str]
    strategies: list[str]
    entries: list[Entry]
    seeds: range  # One for each game.
    match: int = 1  # The number of games in a match.
    repeat: int = 1  # The number of games in a row that have the same fleet.
    fleets: Sequence[Layout] = ()  # Empty if the hiders place the fleets.
    expects_people: bool = False

    def __post_init__(self) -> None:
        """Raises CommandError if the contest cannot be played."""
        if len(self.seeds) > MAX_GAMES:
            raise CommandError(f"the limit is {MAX_GAMES:,} --games for each pairing")
        if min(self.match, len(self.seeds)) > MAX_MATCH:
            raise CommandError(f"the limit is {MAX_MATCH:,} games in a --match")
        for entry in self.entries:
            check_playable(self.rules, entry)

    @property
    def names(self) -> list[str]:
        return [*self.strategies, *(entry.name for entry in self.entries)]

    @property
    def game_count(self) -> int:
        return len(self.seeds) * len(self.hiders) * len(self.names)

    @property
    def block(self) -> int:
        """Returns the number of games in a row whose results may depend on each other."""
        return lcm(self.match, self.repeat)

    def matches(self, name: str) -> Iterator[MatchPlan]:
        games = range(len(self.seeds))
        for hider in self.hiders:
            for first in games[:: self.match]:
                planned = list(map(self._game_plan, games[first : first + self.match]))
                yield MatchPlan(self.rules, hider, name, planned, self.expects_people)

    def _game_plan(self, game: int) -> GamePlan:
        fleet = self.fleets[game // self.repeat % len(self.fleets)] if self.fleets else None
        return GamePlan(self.seeds[game], self.seeds[game - game % self.repeat], fleet)
