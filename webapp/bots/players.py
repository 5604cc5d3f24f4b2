"""A player is anything that can start a game, choose a shot and receive the answer."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from webapp.bots.opponents.reputation import STRANGER, Reputation
from webapp.bots.shooting.strategies import choose_volley, strategy_against
from webapp.rules.cells import Cell, Layout
from webapp.rules.ruleset import Rules
from webapp.rules.search.budget import Budget
from webapp.rules.shots import Shot
from webapp.rules.view import View
from webapp.rules.volleys import Volley


class ForfeitError(Exception):
    """The player cannot continue this game. The message says what the player did wrong."""


class Player(Protocol):
    """`start`, `choose` and `hear` may raise ForfeitError. A game ends with `won` or `lost`."""

    def start(self, rules: Rules, rng: Random) -> None: ...

    def choose(self, due: int) -> Sequence[Cell | None]:
        """Returns `due` moves, in reading order. None stands for a move that is not a cell."""

    def hear(self, answers: Sequence[Shot | None]) -> None:
        """Receives the answers. An answer is None if the move was not a cell of the board."""

    def won(self, moves: int, fleet: Layout) -> None: ...

    def lost(self, cause: str) -> str:
        """Tells the player that it has forfeited. Returns the cause, with any extra details."""


class StrategyPlayer:
    """A player that uses one of our strategies. It remembers the fleets that it has sunk."""

    def __init__(
        self, strategy: str, reputation: Reputation = STRANGER, budget: Budget | None = None
    ) -> None:
        """All volleys share `budget`. If it is None, each volley gets a new budget."""
        self.strategy, self.reputation, self.budget = strategy, reputation, budget

    def start(self, rules: Rules, rng: Random) -> None:
        self._view, self._rng = View(rules), rng

    def choose(self, due: int) -> Volley:
        strategy = strategy_against(self.strategy, self.reputation)
        return choose_volley(strategy, self._view, due, self._rng, self.budget or Budget())

    def hear(self, answers: Sequence[Shot | None]) -> None:
        self._view = self._view.after_volleys([tuple(filter(None, answers))])

    def won(self, _moves: int, fleet: Layout) -> None:
        self.reputation = self.reputation.after(fleet)

    def lost(self, cause: str) -> str:
        return cause
