"""What each cell of a grid shows. The board macro turns this into HTML."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from webapp.play.advice import Advice
from webapp.play.scene import last_turn
from webapp.rules.budget import Budget
from webapp.rules.cells import ROW_LETTERS, Cell, Layout, Placement
from webapp.rules.deduction import proven_wrecks
from webapp.rules.ruleset import Rules
from webapp.rules.shots import Outcome
from webapp.rules.view import View
from webapp.web.wording import percent

HEAT_SHADES = 6
OUTLINE_WORK = 100_000


class Hull(NamedTuple):
    """A ship's picture, drawn from its first cell."""

    number: int
    name: str
    size: int
    direction: str
    condition: str  # "afloat", "sunk" or "revealed"


class Square(NamedTuple):
    name: str
    state: str
    says: str  # What a screen reader adds to the name.
    looks: str = ""  # CSS classes.
    text: str = ""
    hull: Hull | None = None
    control: str = ""  # If it is open: "button" or, for aiming a salvo, "checkbox".
    aimed: bool = False
    label: str = ""  # What a screen reader calls it, if not its name.


@lru_cache(maxsize=256)
def _blank_row(letter: str, width: int, state: str, control: str) -> tuple[Square, ...]:
    return tuple(
        Square(f"{letter}{col + 1}", state, state, control=control) for col in range(width)
    )


class Board:
    def __init__(self, width: int, height: int, state: str, *, control: str = "") -> None:
        self.row_names: list[str] = list(ROW_LETTERS[:height])
        self.column_names: Sequence[int | str] = range(1, width + 1)
        self.rows = [list(_blank_row(row, width, state, control)) for row in self.row_names]
        self.span = max(width, height)

    def __getitem__(self, cell: Cell) -> Square:
        return self.rows[cell.row][cell.col]

    def __setitem__(self, cell: Cell, square: Square) -> None:
        self.rows[cell.row][cell.col] = square

    def changed_from(self, old: "Board") -> "Board":
        """Only the squares that differ, for a page that has the others."""
        changes = copy(self)
        changes.column_names = ()
        changes.rows = [
            [square for square, was in zip(row, old_row, strict=True) if square != was]
            for row, old_row in zip(self.rows, old.rows, strict=True)
        ]
        return changes

    def mark(self, cell: Cell, state: str, says: str = "", looks: str = "", text: str = "") -> None:
        row = self.rows[cell.row]
        row[cell.col] = Square(row[cell.col].name, state, says or state, looks, text)

    def flag(self, cell: Cell, look: str, says: str = "") -> None:
        square = self[cell]
        says = f"{square.says}, {says}" if says else square.says
        self[cell] = square._replace(looks=f"{square.looks} {look}", says=says)

    def add_shots(self, view: View) -> None:
        for cell, outcome, ship in view.shots:
            named = "" if ship is None else f"{outcome}, {view.rules.ships[ship].name}"
            self.mark(cell, outcome.value, named)

    def add_ship(self, rules: Rules, ship: int, placement: Placement, condition: str) -> None:
        name = rules.ships[ship].name
        for cell in placement.cells:
            damaged = self[cell].state in (Outcome.HIT, Outcome.SUNK)
            state = "sunk" if condition == "sunk" else "hit" if damaged else "ship"
            self.mark(cell, state, f"{state}, {name}")
        hull = Hull(ship, name, placement.size, placement.direction, condition)
        self[placement.start] = self[placement.start]._replace(hull=hull)

    def add_latest(self, view: View) -> None:
        for shot in last_turn(view):
            self.flag(shot.cell, "latest", "latest shot")

    def add_heat(self, advice: Advice, starred: Iterable[Cell]) -> None:
        self.shade(advice.heat)
        for cell in starred:
            self.flag(cell, "suggested", "starred")

    def aim_at(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            self[cell] = self[cell]._replace(aimed=True)

    def shade(self, heat: Sequence[Sequence[float]]) -> None:
        """Shades are relative to the highest; the text gives the share itself."""
        best = max(map(max, heat)) or 1
        for row, chances in enumerate(heat):
            for col, chance in enumerate(chances):
                cell, text = Cell(row, col), percent(chance)
                if self[cell].state == "unknown":
                    self[cell] = self[cell]._replace(text=text)
                    self.flag(cell, f"heat-{round(chance / best * (HEAT_SHADES - 1))}", f"{text}%")


def target_board(view: View, *, control: str = "", revealed: Layout | None = None) -> Board:
    rules = view.rules
    board = Board(rules.width, rules.height, "water" if revealed else "unknown", control=control)
    board.add_shots(view)
    for cell in rules.grid.cells(view.cleared):
        board.mark(cell, "water", looks="cleared")
    known = dict(enumerate(revealed)) if revealed else proven_wrecks(view, Budget(OUTLINE_WORK))
    for ship, placement in known.items():
        board.add_ship(rules, ship, placement, "sunk" if ship in view.wrecks else "revealed")
    for ship in view.wrecks.keys() - known.keys():
        for cell in rules.grid.cells(view.named[ship]):
            if board[cell].state == "sunk":
                board.flag(cell, "unproven")
    board.add_latest(view)
    return board


def fleet_board(placed: Mapping[int, Placement], incoming: View) -> Board:
    rules = incoming.rules
    board = Board(rules.width, rules.height, "water")
    board.add_shots(incoming)
    for ship, placement in placed.items():
        board.add_ship(rules, ship, placement, "sunk" if ship in incoming.wrecks else "afloat")
    board.add_latest(incoming)
    return board
