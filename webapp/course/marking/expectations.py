"""The result that the assignment's handout requires from each of the ten functions.

Each function here turns a position into a call, or returns None if the position is not tested.
Where the handout can be read in two ways, both answers are accepted.
"""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from webapp.course.marking import cases
from webapp.course.marking.positions import MISSED, Position
from webapp.course.marking.symbols import Symbols
from webapp.rules import battleship_functions as reference
from webapp.rules.battleship_functions import EMPTY, HIT, MISS, UNKNOWN
from webapp.rules.wording import counted


class Call(NamedTuple):
    """The arguments for a student's function, and what the function must do with them."""

    arguments: list[Any]
    results: tuple[object, ...]  # Any of these results is correct.
    why: str
    changes: Mapping[int, object] = MappingProxyType({})  # The changed arguments, by index.
    sunk: tuple[int, str] | None = None  # The expected arguments of print_sunk_message.
    unread: str | None = None  # The text that must be left unread in the file.


def _is_valid(position: Position) -> bool:
    grid = [list(row.lower().replace(MISSED, EMPTY)) for row in position.rows]
    return reference.validate_fleet_grid(grid, list(position.ships), list(position.sizes))


def _hits(position: Position) -> list[int]:
    return ["".join(position.rows).count(ship.upper()) for ship in position.ships]


def _count_fault(position: Position, symbols: Symbols) -> str | None:
    cells = "".join(position.rows)
    for ship, size in position.fleet.items():
        if cells.count(ship) != size:
            has = counted(cells.count(ship), "cell")
            return f"Ship {symbols.translate(ship)} has {has}, but its size is {size}."
    if strays := sorted(set(cells) - {EMPTY, *position.ships}):
        stray = symbols.translate(strays[0])
        return f"{stray!r} is neither a ship nor EMPTY, so EMPTY's count is wrong."
    return None


def _line_fault(position: Position, symbols: Symbols) -> str | None:
    grid = [list(row) for row in position.rows]
    for ship, size in position.fleet.items():
        if not reference.validate_ship_positions(grid, [ship], [size]):
            name = symbols.translate(ship)
            return f"The cells of ship {name} are not one unbroken line, across or down."
    return None


def _validator_call(position: Position, symbols: Symbols, fault: str | None, why: str) -> Call:
    """The expected result is False if there is a `fault`. Otherwise `why` explains the True."""
    ships, sizes = symbols.translate_all(position.ships), list(position.sizes)
    return Call([symbols.fleet_grid(position), ships, sizes], (fault is None,), fault or why)


def read_ship_data(position: Position, symbols: Symbols) -> Call | None:
    if not _is_valid(position):
        return None
    ships, sizes = symbols.translate_all(position.ships), list(position.sizes)
    grid = "".join("".join(row) + "\n" for row in symbols.fleet_grid(position))
    text = f"{' '.join(ships)}\n{' '.join(map(str, sizes))}\n{grid}"
    why = "It must return a list of two lists: line 1's letters, and line 2's sizes as ints."
    return Call([text], ([ships, sizes],), why, unread=grid)


def has_ship(position: Position, symbols: Symbols) -> Call | None:
    ship, (row, col) = position.char, position.cell
    if ship not in position.ships or not position.at(position.cell):
        return None
    size, cells = position.fleet[ship], set(position.cells(ship))
    arguments = [symbols.fleet_grid(position), row, col, symbols.translate(ship), size]
    run = f"run of {counted(size, 'cell')} of {symbols.translate(ship)}"

    def run_length(down: int, across: int) -> int:
        """Counts the ship's cells in an unbroken line in one direction, from the given cell."""
        return next(n for n in range(99) if (row + n * down, col + n * across) not in cells)

    lines = [(run_length(0, -1), run_length(0, 1)), (run_length(-1, 0), run_length(1, 0))]
    if any(ahead == size == len(cells) for _, ahead in lines):
        return Call(arguments, (True,), f"A straight {run} starts at row {row}, column {col}.")
    # The handout does not say what to return if the run is too long, if the cell is in the middle
    # of the run, or if the same letter also appears somewhere else.
    if any(
        behind + ahead > size + 1 or (behind + ahead > size and ahead > 1) or ahead == size
        for behind, ahead in lines
    ):
        why = "Either answer is accepted here, but there must be one."
        return Call(arguments, (True, False), why)
    off = " It would run off the grid." if min(row, col) + size > position.side else ""
    why = f"No straight {run} has its top or left end at row {row}, column {col}.{off}"
    return Call(arguments, (False,), why)


def validate_character_count(position: Position, symbols: Symbols) -> Call:
    why = "Each ship has as many cells as its size, wherever they lie, and the rest are EMPTY."
    return _validator_call(position, symbols, _count_fault(position, symbols), why)


def validate_ship_positions(position: Position, symbols: Symbols) -> Call | None:
    if _count_fault(position, symbols):
        return None
    why = "Each ship is one unbroken line, across or down. Ships may touch."
    return _validator_call(position, symbols, _line_fault(position, symbols), why)


def validate_fleet_grid(position: Position, symbols: Symbols) -> Call:
    fault = _count_fault(position, symbols) or _line_fault(position, symbols)
    why = "Each ship is one unbroken line of its size, and the rest is EMPTY. Ships may touch."
    return _validator_call(position, symbols, fault, why)


def valid_cell(position: Position, _symbols: Symbols) -> Call:
    side = position.side
    why = f"A grid of size {side} has rows and columns from 0 to {side - 1}."
    return Call([*position.cell, side], (reference.valid_cell(*position.cell, side),), why)


def is_not_given_char(position: Position, symbols: Symbols) -> Call | None:
    if not position.at(position.cell):
        return None
    on_target = position.char in (UNKNOWN, HIT, MISS)
    grid = symbols.target_grid(position) if on_target else symbols.fleet_grid(position)
    (row, col), char = position.cell, symbols.translate(position.char)
    differs = reference.is_not_given_char(row, col, grid, char)
    found = f"{grid[row][col]!r}, and not {char!r}" if differs else f"the given {char!r}"
    why = f"Row {row}, column {col} holds {found}."
    return Call([row, col, grid, char], (differs,), why)


def update_fleet_grid(position: Position, symbols: Symbols) -> Call | None:
    ship = position.at(position.cell)
    if ship not in position.fleet or not _is_valid(position):
        return None
    after = position.put(ship.upper(), position.cell)
    size, name = position.fleet[ship], symbols.translate(ship)
    ships, sizes = symbols.translate_all(position.ships), list(position.sizes)
    arguments = [*position.cell, symbols.fleet_grid(position), ships, sizes, _hits(position)]
    why = f"That one cell becomes {name.upper()!r}, and ship {name} gets one more hit."
    sunk = None if after.cells(ship) else (size, name)
    return Call(arguments, (None,), why, {2: symbols.fleet_grid(after), 5: _hits(after)}, sunk)


def update_target_grid(position: Position, symbols: Symbols) -> Call | None:
    """A hit cell may already be a capital, because the game can update the fleet's grid first."""
    cell, content = position.cell, position.at(position.cell)
    if content in ("", MISSED) or not _is_valid(position):
        return None
    before = symbols.target_grid(position.put(EMPTY, cell))
    after = symbols.target_grid(position.put(MISSED if content == EMPTY else content.upper(), cell))
    found, mark = ("EMPTY", "MISS") if content == EMPTY else ("a ship", "HIT")
    why = f"The fleet's grid has {found} there, so that one cell of the target becomes {mark}."
    return Call([*cell, before, symbols.fleet_grid(position)], (None,), why, {2: after})


def is_win(position: Position, _symbols: Symbols) -> Call | None:
    if not _is_valid(position):
        return None
    sizes, hits = list(position.sizes), _hits(position)
    why = "The game is won just when every ship has as many hits as its size."
    return Call([sizes, hits], (reference.is_win(sizes, hits),), why)


class Function(NamedTuple):
    call: Callable[[Position, Symbols], Call | None]
    positions: Callable[[], Iterable[Position]]


FUNCTIONS = {
    "read_ship_data": Function(read_ship_data, cases.files),
    "has_ship": Function(has_ship, cases.ships_in_grids),
    "validate_character_count": Function(validate_character_count, cases.grids),
    "validate_ship_positions": Function(validate_ship_positions, cases.grids),
    "validate_fleet_grid": Function(validate_fleet_grid, cases.grids),
    "valid_cell": Function(valid_cell, cases.cells_on_and_off),
    "is_not_given_char": Function(is_not_given_char, cases.characters),
    "update_fleet_grid": Function(update_fleet_grid, cases.shots),
    "update_target_grid": Function(update_target_grid, cases.shots),
    "is_win": Function(is_win, cases.games),
}
