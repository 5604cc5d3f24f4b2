"""What the admiral remembers of a player: their recent finished games against the computer."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from webapp.bots.hiding.evasion import Hunt, hunt_of
from webapp.bots.opponents.reputation import GAMES_REMEMBERED, Reputation
from webapp.bots.opponents.tendencies import GAMES_EXAMINED, Tendency, clearest_tendency
from webapp.rules.cells import Cell, Layout
from webapp.rules.match import Computer, Level, Match
from webapp.rules.ruleset import Rules
from webapp.storage.games.history import History

PLAYER = 0  # The side that makes such a match.


class Memory(NamedTuple):
    rules: Rules
    fleets: tuple[Layout, ...] = ()  # Oldest first, as are the hunts.
    hunts: Sequence[Hunt] = ()

    @property
    def heat(self) -> list[list[float]]:
        """By row and column: the share of the fleets that had a ship there."""
        times = Counter(cell for fleet in self.fleets for ship in fleet for cell in ship.cells)
        rows, cols = range(self.rules.height), range(self.rules.width)
        return [[times[Cell(row, col)] / len(self.fleets) for col in cols] for row in rows]


def recall(history: History, mode: str, rules: Rules) -> Memory:
    games = [match.game for match in history.remembered(mode, rules, GAMES_REMEMBERED)]
    fleets = tuple(game.layout(PLAYER) or () for game in games)
    return Memory(rules, fleets, [hunt_of(game.views[PLAYER]) for game in games])


def latest_memory(history: History, mode: str) -> Memory | None:
    """Under the rules of the last game that is remembered."""
    latest = history.remembered(mode, None, 1)
    return recall(history, mode, latest[0].game.rules) if latest else None


def reputation_with(computer: Computer) -> Reputation:
    return Reputation(computer.expects_a_person, computer.fleets_seen)


def noticed_after(match: Match, finished: float, history: History) -> Tendency | None:
    """From the games up to this one that have been neither deleted nor forgotten."""
    if match.level is not Level.ADMIRAL:
        return None
    rules = match.game.rules
    recent = history.remembered(match.mode, rules, GAMES_EXAMINED, until=finished)
    return clearest_tendency(rules, tuple(each.game.layout(PLAYER) or () for each in recent))
