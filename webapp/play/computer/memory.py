"""What the admiral remembers about a player: their recent finished games against the computer."""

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

PLAYER = 0  # The person's side in a match against the computer.


class Memory(NamedTuple):
    rules: Rules
    fleets: tuple[Layout, ...] = ()  # The fleets and the hunts are both oldest first.
    hunts: Sequence[Hunt] = ()

    @property
    def heat(self) -> list[list[float]]:
        """Returns the share of the fleets that had a ship in each cell, by row and column."""
        times = Counter(cell for fleet in self.fleets for ship in fleet for cell in ship.cells)
        rows, cols = range(self.rules.height), range(self.rules.width)
        return [[times[Cell(row, col)] / len(self.fleets) for col in cols] for row in rows]


def recall(history: History, mode: str, rules: Rules) -> Memory:
    games = [match.game for match in history.remembered(mode, rules, GAMES_REMEMBERED)]
    fleets = tuple(game.layout(PLAYER) or () for game in games)
    return Memory(rules, fleets, [hunt_of(game.views[PLAYER]) for game in games])


def latest_memory(history: History, mode: str) -> Memory | None:
    """Returns the memory for the rules of the last remembered game."""
    latest = history.remembered(mode, None, 1)
    return recall(history, mode, latest[0].game.rules) if latest else None


def reputation_with(computer: Computer) -> Reputation:
    return Reputation(computer.expects_a_person, computer.fleets_seen)


def tendency_after(match: Match, finished: float, history: History) -> Tendency | None:
    """Returns the habit that the admiral has noticed in this game and the ones before it."""
    if match.level is not Level.ADMIRAL:
        return None
    rules = match.game.rules
    recent = history.remembered(match.mode, rules, GAMES_EXAMINED, until=finished)
    return clearest_tendency(rules, tuple(each.game.layout(PLAYER) or () for each in recent))
