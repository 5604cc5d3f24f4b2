"""Computes the players' means, standard errors and ranking."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from math import isnan, nan, sqrt
from statistics import fmean
from typing import NamedTuple

from webapp.bots.hiding.evasion import hunt_of
from webapp.bots.referee import PlayedGame
from webapp.rules.cells import Cell
from webapp.rules.ruleset import Rules

BASELINE = "density"
# Equal players differ by more than this many standard errors in one contest of twenty.
TIE_ERRORS = 2
GAMES_KEPT = 10  # This many games are kept whole, for the report to review.


class Mean(NamedTuple):
    value: float
    error: float  # The standard error; NaN if there is only one block.

    def __str__(self) -> str:
        return f"{self.value:.2f} ± {self.error:.2f}"

    @property
    def brief(self) -> str:
        """Leaves out an error that is not known."""
        return f"{self.value:.2f}" if isnan(self.error) else str(self)


def mean_of(values: Sequence[int], block: int = 1) -> Mean:
    """Returns the mean and its error. The values in a block may be dependent, as in a match."""
    mean, starts = fmean(values), range(0, len(values), block)
    if len(starts) < 2:
        return Mean(mean, nan)
    squares = sum(sum(value - mean for value in values[at : at + block]) ** 2 for at in starts)
    return Mean(mean, sqrt(squares * len(starts) / (len(starts) - 1)) / len(values))


class Standing:
    """One player's results against one hider. For most games, only the score is kept."""

    def __init__(self, rules: Rules, hider: str, name: str, block: int = 1) -> None:
        self.rules, self.hider, self.name, self.block = rules, hider, name, block
        self.scores = array("l")  # By seed.
        self.volleys = array("l")
        self.forfeits: dict[int, str] = {}  # The causes, by the game's index in `scores`.
        self.wasted = 0  # Repeated and illegal shots.
        self.hunted = Counter[Cell]()
        self.first_games: list[PlayedGame] = []
        self.worst: PlayedGame | None = None  # Games without a shot do not count.
        self._microseconds = Counter[int]()  # How many moves took each time.

    def add(self, games: Iterable[PlayedGame]) -> None:
        for game in games:
            if game.forfeit:
                self.forfeits[len(self.scores)] = game.forfeit
            self.scores.append(game.score)
            self.volleys.append(len(game.move_seconds))
            self.wasted += game.wasted
            self.hunted.update(hunt_of(game.view))
            self._microseconds.update(round(1e6 * seconds) for seconds in game.move_seconds)
            if game.view.shots and len(self.first_games) < GAMES_KEPT:
                self.first_games.append(game)
            if game.view.shots and (self.worst is None or game.score > self.worst.score):
                self.worst = game

    @property
    def mean(self) -> Mean:
        return mean_of(self.scores, self.block)

    def against(self, other: "Standing") -> Mean:
        """Returns the mean difference, game by game. Both players had the same seeds."""
        pairs = zip(self.scores, other.scores, strict=True)
        return mean_of([ours - theirs for ours, theirs in pairs], self.block)

    def ties_with(self, other: "Standing") -> bool:
        gap, error = self.against(other)
        return not abs(gap) > TIE_ERRORS * error  # An unknown (NaN) error gives a tie.

    @property
    def move_ms(self) -> float:
        times = self._microseconds
        return fmean(list(times), list(times.values())) / 1000 if times else nan

    @property
    def move_ms_p99(self) -> float:
        moves_left = 0.99 * self._microseconds.total()
        for time, moves in sorted(self._microseconds.items()):
            moves_left -= moves
            if moves_left <= 0:
                return time / 1000
        return nan


def ranked(standings: Iterable[Standing]) -> list[list[Standing]]:
    """Groups the players by rank, best first. A group is a leader and those who tie with it."""
    groups: list[list[Standing]] = []
    for standing in sorted(standings, key=lambda each: sum(each.scores)):
        if groups and standing.ties_with(groups[-1][0]):
            groups[-1].append(standing)
        else:
            groups.append([standing])
    return groups
