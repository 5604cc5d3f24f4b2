"""Checks volleys. A volley is the cells that a side fires at before it gets any answer."""

from collections.abc import Iterable, Sequence

from webapp.rules.cells import Cell, format_cell
from webapp.rules.errors import RuleError
from webapp.rules.ruleset import Rules
from webapp.rules.view import View

Volley = tuple[Cell, ...]


def shots_due(view: View, ships_afloat: int) -> int:
    """Returns the size of the next volley for a side with this view and this many ships afloat."""
    return min(ships_afloat, view.open.bit_count()) if view.rules.salvo else 1


def check_target(rules: Rules, fired: int, cell: Cell) -> int:
    """Returns the cell's bit. Raises an error if the cell is off the board or already fired at."""
    if cell not in rules.grid:
        last = format_cell(Cell(rules.height - 1, rules.width - 1))
        if rules.salvo:
            raise RuleError(f"{format_cell(cell)} is off the board, which runs from A1 to {last}.")
        raise RuleError(f"That square is off the board, which runs from A1 to {last}.")
    if fired & (bit := rules.grid.bit(cell)):
        raise RuleError(f"{format_cell(cell)} has already been fired at.")
    return bit


def checked_volley(view: View, cells: Sequence[Cell], due: int) -> Volley:
    """Checks a volley and sorts it. Only the view is used, so an error reveals no ship."""
    cleared, chosen = view.cleared, set()
    for cell in cells:
        if check_target(view.rules, view.fired, cell) & cleared:
            raise RuleError(f"{format_cell(cell)} is water, because it touches a sunk ship.")
        if cell in chosen:
            raise RuleError(f"You chose {format_cell(cell)} twice.")
        chosen.add(cell)
    if len(cells) < due:
        raise RuleError(f"Too few squares are chosen. Choose {due}.")
    if len(cells) > due:
        raise RuleError(f"Too many squares are chosen. Choose {due}.")
    return tuple(sorted(cells))


def still_open(view: View, cells: Iterable[Cell]) -> set[Cell]:
    grid, open_cells = view.rules.grid, view.open
    return {cell for cell in cells if cell in grid and grid.bit(cell) & open_cells}
