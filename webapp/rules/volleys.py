"""Checks volleys. A volley is the cells that a side fires at before it gets any answer."""

from collections.abc import Iterable, Sequence

from webapp.rules.cells import Cell, format_cell
from webapp.rules.errors import RuleError
from webapp.rules.messages import Message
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
            raise RuleError(
                Message(
                    "{cell} is off the board, which runs from A1 to {last}.",
                    cell=format_cell(cell),
                    last=last,
                )
            )
        raise RuleError(
            Message("That square is off the board, which runs from A1 to {last}.", last=last)
        )
    if fired & (bit := rules.grid.bit(cell)):
        raise RuleError(Message("{cell} has already been fired at.", cell=format_cell(cell)))
    return bit


def checked_volley(view: View, cells: Sequence[Cell], due: int) -> Volley:
    """Checks a volley and sorts it. Only the view is used, so an error reveals no ship."""
    cleared, chosen = view.cleared, set()
    for cell in cells:
        if check_target(view.rules, view.fired, cell) & cleared:
            raise RuleError(
                Message("{cell} is water, because it touches a sunk ship.", cell=format_cell(cell))
            )
        if cell in chosen:
            raise RuleError(Message("You chose {cell} twice.", cell=format_cell(cell)))
        chosen.add(cell)
    if len(cells) < due:
        raise RuleError(Message("Too few squares are chosen. Choose {due}.", due=due))
    if len(cells) > due:
        raise RuleError(Message("Too many squares are chosen. Choose {due}.", due=due))
    return tuple(sorted(cells))


def still_open(view: View, cells: Iterable[Cell]) -> set[Cell]:
    grid, open_cells = view.rules.grid, view.open
    return {cell for cell in cells if cell in grid and grid.bit(cell) & open_cells}
