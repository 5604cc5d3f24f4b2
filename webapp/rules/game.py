"""A game is its setup and its shots. The turn and the winner are derived from them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from webapp.rules.cells import Cell, Layout
from webapp.rules.errors import RuleError
from webapp.rules.layouts import check_layout
from webapp.rules.messages import Message
from webapp.rules.ruleset import Rules, Turn
from webapp.rules.shots import Fleet, Outcome, Shot
from webapp.rules.view import View
from webapp.rules.volleys import Volley, check_target, checked_volley, shots_due

SIDES = (0, 1)
# The layout of a side that fires but has no ships. `None` means that the fleet is not placed yet.
NO_SHIPS: Layout = ()


def other(side: int) -> int:
    return 1 - side


@dataclass(frozen=True)
class Game:
    """
    >>> from webapp.rules.cells import Direction, Placement
    >>> from webapp.rules.ruleset import Ship
    >>> layout = (Placement(Cell(0, 0), Direction.ACROSS, 1),)
    >>> game = Game.start(Rules(2, 1, (Ship("Raft", 1),)), (layout, layout))
    >>> game.fire(0, Cell(0, 1)).fire(1, Cell(0, 0)).winner
    1
    """

    rules: Rules
    fleets: tuple[Fleet | None, Fleet | None]  # A fleet is None until it is placed.
    views: tuple[View, View]  # What each side knows about the other's fleet.
    first: int
    turn: int
    volleys: tuple[Volley, ...] = ()  # The volleys of both sides, in order.
    fired_last: int | None = None

    @classmethod
    def start(
        cls, rules: Rules, layouts: tuple[Layout | None, Layout | None], first: int = 0
    ) -> Game:
        for layout in filter(None, layouts):
            check_layout(rules, layout)
        ours, theirs = (None if layout is None else Fleet(rules, layout) for layout in layouts)
        return cls(rules, (ours, theirs), (View(rules), View(rules)), first, first)

    @classmethod
    def solo(cls, rules: Rules, hidden: Layout) -> Game:
        """Starts a one-player game. Side 0 has no ships, and always has the turn."""
        return cls.start(rules, (NO_SHIPS, hidden))

    def with_fleet(self, side: int, layout: Layout) -> Game:
        if side not in self.unplaced:
            raise RuleError(Message("That fleet has already been placed."))
        layouts = (layout, self.layout(1)) if side == 0 else (self.layout(0), layout)
        return Game.start(self.rules, layouts, self.first)

    @property
    def unplaced(self) -> list[int]:
        """Returns the sides that have not placed a fleet yet."""
        return [side for side in SIDES if self.fleets[side] is None]

    def layout(self, side: int) -> Layout | None:
        fleet = self.fleets[side]
        return fleet.layout if fleet else None

    @property
    def winner(self) -> int | None:
        ours, theirs = self.views
        return 0 if ours.all_sunk else 1 if theirs.all_sunk else None

    @property
    def shots(self) -> tuple[Cell, ...]:
        return tuple(chain.from_iterable(self.volleys))

    def shots_due(self, side: int) -> int:
        """Returns the size of this side's next volley. A side with no ships never loses shots."""
        return shots_due(self.views[side], len(self.views[other(side)].afloat))

    def fire(self, side: int, *cells: Cell) -> Game:
        """Fires one volley. If any of its cells is illegal, nothing is fired."""
        if self.winner is not None:
            raise RuleError(Message("The game is over."))
        if side != self.turn:
            raise RuleError(Message("It is not your turn."))
        return self.replay([checked_volley(self.views[side], cells, self.shots_due(side))])

    def replay(self, volleys: Iterable[Volley]) -> Game:
        """Fires the volleys in order, each for the side that has the turn."""
        rules, turn, volleys = self.rules, self.turn, tuple(volleys)
        fired = [view.fired for view in self.views]
        answers: tuple[list[tuple[Shot, ...]], ...] = ([], [])
        over, fired_last = self.winner is not None, self.fired_last
        again, alone = rules.turn is Turn.AGAIN, NO_SHIPS in map(self.layout, SIDES)
        targets = self.fleets[::-1]  # Indexed by the side that fires.
        for volley in volleys:
            target = targets[turn]
            if over:
                raise RuleError(Message("The game is over."))
            if target is None or not target.layout:
                raise RuleError(Message("There is no fleet to fire at yet."))
            shots = []
            for cell in volley:
                bit = check_target(rules, fired[turn], cell)
                shots.append(target.answer(cell, fired[turn]))
                fired[turn] |= bit
            answers[turn].append(tuple(shots))
            fired_last = turn
            over = not target.mask & ~fired[turn]
            earned_another = again and shots[-1].outcome is not Outcome.MISS
            if not (over or earned_another or alone):
                turn = other(turn)
        views = self.views[0].after_volleys(answers[0]), self.views[1].after_volleys(answers[1])
        return Game(rules, self.fleets, views, self.first, turn, self.volleys + volleys, fired_last)
