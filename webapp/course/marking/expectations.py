"""The result that the assignment's handout requires from each of the ten functions.

Each function here turns a position into a call, or returns None if the position is not tested.
Where the handout can be read in two ways, both answers are accepted.
"""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from webapp.course.marking import cases
from webapp.course.marking.positions import MISSED, Position, RowCol
from webapp.course.marking.symbols import Symbols
from webapp.rules import battleship_functions as reference
from webapp.rules.battleship_functions import EMPTY, HIT, MISS, UNKNOWN
from webapp.support.wording import counted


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


def _place(cell: RowCol) -> str:
    return f"row {cell[0]}, column {cell[1]}"


def _yes_or_no(arguments: list[Any], fact: str, *, answer: bool) -> Call:
    """`fact` says what is in the arguments. The student reads it before the correct answer."""
    return Call(arguments, (answer,), f"{fact} So the function should return {answer}.")


def _count_fault(position: Position, symbols: Symbols) -> str | None:
    cells = "".join(position.rows)
    for ship, size in position.fleet.items():
        if cells.count(ship) != size:
            name, has = symbols.translate(ship), counted(cells.count(ship), "cell")
            return f"Ship {name!r} has size {size}, but the grid has {has} with {name!r}."
    if strays := sorted(set(cells) - {EMPTY, *position.ships}):
        stray = symbols.translate(strays[0])
        return f"The grid contains {stray!r}, which is not in the list of ships and is not EMPTY."
    return None


def _line_fault(position: Position, symbols: Symbols) -> str | None:
    grid = [list(row) for row in position.rows]
    for ship, size in position.fleet.items():
        if not reference.validate_ship_positions(grid, [ship], [size]):
            name = symbols.translate(ship)
            return f"The cells of ship {name!r} are not next to each other in one row or column."
    return None


def _validator_call(position: Position, symbols: Symbols, fault: str | None, fact: str) -> Call:
    """The expected result is False if there is a `fault`. Otherwise `fact` explains the True."""
    arguments = [symbols.fleet_grid(position), symbols.translate_all(position.ships)]
    return _yes_or_no([*arguments, list(position.sizes)], fault or fact, answer=fault is None)


def _counts(position: Position, symbols: Symbols) -> str:
    """Describes a grid in which every count is right."""
    if len(position.ships) > 1:
        fact = "Each ship has the right number of cells for its size."
    else:
        name, size = symbols.translate(position.ships), position.sizes[0]
        has = counted(size, "cell")
        fact = f"Ship {name!r} has size {size}, and the grid has {has} with {name!r}."
    return f"{fact} All other cells are EMPTY." if position.cells(EMPTY) else fact


def _lines(position: Position) -> str:
    """Describes a grid in which every ship is straight."""
    facts = []
    if max(position.sizes) > 1:
        facts.append("The cells of each ship are next to each other in one row or column.")
    if min(position.sizes) == 1:
        facts.append("A ship of size 1 can be in any cell.")
    if len(position.ships) > 1:
        facts.append("Ships may touch each other.")
    return " ".join(facts)


def read_ship_data(position: Position, symbols: Symbols) -> Call | None:
    if not _is_valid(position):
        return None
    ships, sizes = symbols.translate_all(position.ships), list(position.sizes)
    grid = "".join("".join(row) + "\n" for row in symbols.fleet_grid(position))
    text = f"{' '.join(ships)}\n{' '.join(map(str, sizes))}\n{grid}"
    why = (
        "Line 1 of this file has the ships' letters, and line 2 has their sizes. The function "
        "should return a list that contains two lists: the letters, and then the sizes as ints."
    )
    return Call([text], ([ships, sizes],), why, unread=grid)


def has_ship(position: Position, symbols: Symbols) -> Call | None:
    ship, (row, col) = position.char, position.cell
    if ship not in position.ships or not position.at(position.cell):
        return None
    size, cells = position.fleet[ship], set(position.cells(ship))
    name, place = symbols.translate(ship), _place(position.cell)
    grid = symbols.fleet_grid(position)
    arguments = [grid, row, col, name, size]
    if position.cell not in cells:
        fact = f"The cell at {place} is {grid[row][col]!r}, and ship {name!r} cannot start there."
        return _yes_or_no(arguments, fact, answer=False)

    def run_length(down: int, across: int) -> int:
        """Counts the ship's cells in an unbroken line in one direction, from the given cell."""
        return next(n for n in range(99) if (row + n * down, col + n * across) not in cells)

    lines = [(run_length(0, -1), run_length(0, 1)), (run_length(-1, 0), run_length(1, 0))]
    right, down = (ahead for _, ahead in lines)
    if size == len(cells) and size in (right, down):
        way = "to the right" if right == size else "down"
        where = f"is at {place}" if size == 1 else f"starts at {place} and goes {way}"
        return _yes_or_no(arguments, f"Ship {name!r} has size {size}. It {where}.", answer=True)
    # The handout does not say what to return if the run is too long, if the cell is in the middle
    # of the run, or if the same letter also appears somewhere else.
    if any(
        behind + ahead > size + 1 or (behind + ahead > size and ahead > 1) or ahead == size
        for behind, ahead in lines
    ):
        why = "For this grid, True and False are both correct. The function should return one."
        return Call(arguments, (True, False), why)
    fact = (
        f"Ship {name!r} has size {size}. Starting at {place}, the grid has only "
        f"{counted(right, 'cell')} with {name!r} going right, and only {down} going down."
    )
    if max(row, col) + size > position.side:
        fact += " Cells outside the grid do not count."
    return _yes_or_no(arguments, fact, answer=False)


def validate_character_count(position: Position, symbols: Symbols) -> Call:
    fact = f"{_counts(position, symbols)} It does not matter here where the cells are."
    return _validator_call(position, symbols, _count_fault(position, symbols), fact)


def validate_ship_positions(position: Position, symbols: Symbols) -> Call | None:
    if _count_fault(position, symbols):
        return None
    return _validator_call(position, symbols, _line_fault(position, symbols), _lines(position))


def validate_fleet_grid(position: Position, symbols: Symbols) -> Call:
    fault = _count_fault(position, symbols) or _line_fault(position, symbols)
    fact = f"{_counts(position, symbols)} {_lines(position)}"
    return _validator_call(position, symbols, fault, fact)


def valid_cell(position: Position, _symbols: Symbols) -> Call:
    side = position.side
    inside = reference.valid_cell(*position.cell, side)
    has = "only row 0 and column 0" if side == 1 else f"rows and columns from 0 to {side - 1}"
    where = "inside" if inside else "outside"
    fact = f"A grid of size {side} has {has}. The cell at {_place(position.cell)} is {where} it."
    return _yes_or_no([*position.cell, side], fact, answer=inside)


def is_not_given_char(position: Position, symbols: Symbols) -> Call | None:
    if not position.at(position.cell):
        return None
    on_target = position.char in (UNKNOWN, HIT, MISS)
    grid = symbols.target_grid(position) if on_target else symbols.fleet_grid(position)
    (row, col), char = position.cell, symbols.translate(position.char)
    differs = reference.is_not_given_char(row, col, grid, char)
    same = "different from" if differs else "the same as"
    fact = f"The cell at {_place(position.cell)} is {grid[row][col]!r}, which is {same} {char!r}."
    return _yes_or_no([row, col, grid, char], fact, answer=differs)


def update_fleet_grid(position: Position, symbols: Symbols) -> Call | None:
    ship = position.at(position.cell)
    if ship not in position.fleet or not _is_valid(position):
        return None
    after = position.put(ship.upper(), position.cell)
    size, name = position.fleet[ship], symbols.translate(ship)
    ships, sizes = symbols.translate_all(position.ships), list(position.sizes)
    arguments = [*position.cell, symbols.fleet_grid(position), ships, sizes, _hits(position)]
    why = (
        f"The shot at {_place(position.cell)} hits ship {name!r}. So the function should change "
        f"only that cell to {name.upper()!r}, and add 1 to this ship's number in the list of hits."
    )
    sunk = None if after.cells(ship) else (size, name)
    return Call(arguments, (None,), why, {2: symbols.fleet_grid(after), 5: _hits(after)}, sunk)


def update_target_grid(position: Position, symbols: Symbols) -> Call | None:
    """A hit cell is always a capital, because the course's game calls update_fleet_grid first."""
    cell, content = position.cell, position.at(position.cell)
    if content in ("", MISSED) or not _is_valid(position):
        return None
    before = symbols.target_grid(position.put(EMPTY, cell))
    shot = position.put(MISSED if content == EMPTY else content.upper(), cell)
    fleet, after = symbols.fleet_grid(shot), symbols.target_grid(shot)
    found, mark = ("EMPTY", "MISS") if content == EMPTY else ("part of a ship", "HIT")
    why = (
        f"In fleet_grid, the cell at {_place(cell)} is {found}. So the function should change "
        f"only that cell of target_grid to {mark}, which is {after[cell[0]][cell[1]]!r}."
    )
    return Call([*cell, before, fleet], (None,), why, {2: after})


def is_win(position: Position, _symbols: Symbols) -> Call | None:
    if not _is_valid(position):
        return None
    sizes, hits = list(position.sizes), _hits(position)
    fact = "Every ship is sunk, because its number of hits is equal to its size."
    for index, (size, count) in enumerate(zip(sizes, hits, strict=True)):
        if count < size:
            has = f"size {size} and {counted(count, 'hit')}"
            fact = f"The ship at index {index} has {has}, which means that it is not sunk."
            break
    return _yes_or_no([sizes, hits], fact, answer=reference.is_win(sizes, hits))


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
