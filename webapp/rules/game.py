"""A game: its setup, its shots, and whose turn follows from them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from webapp.rules.cells import Cell, Layout, format_cell
from webapp.rules.errors import IllegalShotError, RuleError
from webapp.rules.layouts import check_layout
from webapp.rules.ruleset import Rules
from webapp.rules.shots import Fleet, Outcome, Shot
from webapp.rules.view import View

SIDES = (0, 1)
# The layout of a side that only hunts. `None` is a fleet that is still to be placed.
NO_SHIPS: Layout = ()


def other(side: int) -> int:
    return 1 - side


def check_target(view: View, cell: Cell) -> None:
    """Refuse a cell that is off the board or was fired at before."""
    _check_target(view.rules, view.fired, cell)


def _check_target(rules: Rules, fired: int, cell: Cell) -> None:
    if cell not in rules.grid:
        last = format_cell(Cell(rules.height - 1, rules.width - 1))
        raise IllegalShotError(f"That cell is off the board, which runs from A1 to {last}.")
    if fired & rules.grid.bit(cell):
        raise IllegalShotError(f"{format_cell(cell)} has already been fired at.")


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
    fleets: tuple[Fleet | None, Fleet | None]  # None until it is placed.
    views: tuple[View, View]  # What each side knows of the other's fleet.
    first: int
    turn: int
    shots: tuple[Cell, ...] = ()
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
        """Side 0 has no ships to be fired at, so the turn never leaves it."""
        return cls.start(rules, (NO_SHIPS, hidden))

    def with_fleet(self, side: int, layout: Layout) -> Game:
        if side not in self.unplaced:
            raise RuleError("That fleet has already been placed.")
        layouts = (layout, self.layout(1)) if side == 0 else (self.layout(0), layout)
        return Game.start(self.rules, layouts, self.first)

    @property
    def unplaced(self) -> list[int]:
        """The sides that have yet to place a fleet."""
        return [side for side in SIDES if self.fleets[side] is None]

    def layout(self, side: int) -> Layout | None:
        fleet = self.fleets[side]
        return fleet.layout if fleet else None

    @property
    def winner(self) -> int | None:
        return next((side for side in SIDES if self.views[side].all_sunk), None)

    def fire(self, side: int, cell: Cell) -> Game:
        if self.winner is None and side != self.turn:
            raise IllegalShotError("It is not your turn.")
        grid = self.rules.grid
        if cell in grid and self.views[side].cleared & grid.bit(cell):
            raise IllegalShotError(f"{format_cell(cell)} is water: it touches a sunk ship.")
        return self.replay([cell])

    def replay(self, cells: Iterable[Cell]) -> Game:
        """Fire at each cell in order, for whichever side has the turn."""
        rules, turn, cells = self.rules, self.turn, tuple(cells)
        fired = [view.fired for view in self.views]
        answers: tuple[list[Shot], list[Shot]] = ([], [])
        over, fired_last = self.winner is not None, self.fired_last
        for cell in cells:
            target = self.fleets[other(turn)]
            if over:
                raise IllegalShotError("The game is over.")
            if target is None or not target.layout:
                raise IllegalShotError("There is no fleet to fire at yet.")
            _check_target(rules, fired[turn], cell)
            shot = target.answer(cell, fired[turn])
            answers[turn].append(shot)
            fired_last = turn
            fired[turn] |= rules.grid.bit(cell)
            over = not target.mask & ~fired[turn]
            earned_another = rules.shoot_again and shot.outcome is not Outcome.MISS
            if not (over or earned_another or self.layout(turn) == NO_SHIPS):
                turn = other(turn)
        views = (self.views[0].after(*answers[0]), self.views[1].after(*answers[1]))
        return Game(rules, self.fleets, views, self.first, turn, self.shots + cells, fired_last)
