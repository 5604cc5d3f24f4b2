"""What the handout asks of each function, where every reasonable reading of it agrees.

Each function here gives the call for a position, or None if that position is never tried.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from webapp.course.marking import cases
from webapp.course.marking.positions import MISSED, Position
from webapp.course.marking.symbols import Symbols
from webapp.rules import battleship_functions as reference
from webapp.rules.battleship_functions import EMPTY, HIT, MISS, UNKNOWN
from webapp.rules.wording import counted

EITHER = (True, False)
STILL_AN_ANSWER = "Either answer is accepted here, but there must be one."


class Call(NamedTuple):
    arguments: list[Any]
    results: tuple[object, ...]  # Any of these is right.
    why: str
    changes: Mapping[int, object] = MappingProxyType({})  # Arguments afterwards, by their place.
    sunk: tuple[int, str] | None = None  # What print_sunk_message must be told.
    unread: str | None = None  # What must be left of the file.


def _grid(position: Position) -> list[list[str]]:
    return [list(row) for row in position.rows]


def _is_valid(position: Position) -> bool:
    rows = tuple(row.lower().replace(MISSED, EMPTY) for row in position.rows)
    return _is_valid_fleet(Position(rows, position.ships, position.sizes))


@lru_cache(maxsize=1024)  # Many positions are of one fleet.
def _is_valid_fleet(fleet: Position) -> bool:
    return reference.validate_fleet_grid(_grid(fleet), list(fleet.ships), list(fleet.sizes))


def _hits(position: Position) -> list[int]:
    return ["".join(position.rows).count(ship.upper()) for ship in position.ships]


def _count_fault(position: Position, own: Symbols) -> str | None:
    cells = "".join(position.rows)
    for ship, size in position.fleet.items():
        if cells.count(ship) != size:
            has = counted(cells.count(ship), "cell")
            return f"Ship {own.spell(ship)} has {has}, but its size is {size}."
    if strays := sorted(set(cells) - {EMPTY, *position.ships}):
        return f"{own.spell(strays[0])!r} is neither a ship nor EMPTY, so EMPTY's count is wrong."
    return None


def _line_fault(position: Position, own: Symbols) -> str | None:
    grid = _grid(position)
    for ship, size in position.fleet.items():
        if not reference.validate_ship_positions(grid, [ship], [size]):
            return f"The cells of ship {own.spell(ship)} are not one unbroken line, across or down."
    return None


def _validating(position: Position, own: Symbols, fault: str | None, sound: str) -> Call:
    arguments = [own.fleet_grid(position), own.each(position.ships), list(position.sizes)]
    return Call(arguments, (fault is None,), fault or sound)


def read_ship_data(position: Position, own: Symbols) -> Call | None:
    if not _is_valid(position):
        return None
    ships, sizes = own.each(position.ships), list(position.sizes)
    grid = "".join("".join(row) + "\n" for row in own.fleet_grid(position))
    text = f"{' '.join(ships)}\n{' '.join(map(str, sizes))}\n{grid}"
    why = "It must return a list of two lists: line 1's letters, and line 2's sizes as ints."
    return Call([text], ([ships, sizes],), why, unread=grid)


def has_ship(position: Position, own: Symbols) -> Call | None:
    ship, (row, col) = position.char, position.cell
    if ship not in position.ships or not position.at(position.cell):
        return None
    size, cells = position.fleet[ship], set(position.cells(ship))
    arguments = [own.fleet_grid(position), row, col, own.spell(ship), size]
    run = f"run of {counted(size, 'cell')} of {own.spell(ship)}"

    def reach(down: int, across: int) -> int:
        """How many cells of the ship lie this way in an unbroken line, this one included."""
        return next(n for n in range(99) if (row + n * down, col + n * across) not in cells)

    lines = [(reach(0, -1), reach(0, 1)), (reach(-1, 0), reach(1, 0))]
    if any(on == size == len(cells) for _, on in lines):
        return Call(arguments, (True,), f"A straight {run} starts at row {row}, column {col}.")
    # A longer run, the middle of a run, or a whole run with more of its letter somewhere.
    if any(
        back + on > size + 1 or (back + on > size and on > 1) or on == size for back, on in lines
    ):
        return Call(arguments, EITHER, STILL_AN_ANSWER)
    off = " It would run off the grid." if min(row, col) + size > position.side else ""
    why = f"No straight {run} has its top or left end at row {row}, column {col}.{off}"
    return Call(arguments, (False,), why)


def validate_character_count(position: Position, own: Symbols) -> Call:
    sound = "Each ship has as many cells as its size, wherever they lie, and the rest are EMPTY."
    return _validating(position, own, _count_fault(position, own), sound)


def validate_ship_positions(position: Position, own: Symbols) -> Call | None:
    if _count_fault(position, own):
        return None
    sound = "Each ship is one unbroken line, across or down. Ships may touch."
    return _validating(position, own, _line_fault(position, own), sound)


def validate_fleet_grid(position: Position, own: Symbols) -> Call:
    fault = _count_fault(position, own) or _line_fault(position, own)
    sound = "Each ship is one unbroken line of its size, and the rest is EMPTY. Ships may touch."
    return _validating(position, own, fault, sound)


def valid_cell(position: Position, _own: Symbols) -> Call:
    side = position.side
    why = f"A grid of size {side} has rows and columns from 0 to {side - 1}."
    return Call([*position.cell, side], (reference.valid_cell(*position.cell, side),), why)


def is_not_given_char(position: Position, own: Symbols) -> Call | None:
    if not position.at(position.cell):
        return None
    on_target = position.char in (UNKNOWN, HIT, MISS)
    grid = own.target_grid(position) if on_target else own.fleet_grid(position)
    (row, col), char = position.cell, own.spell(position.char)
    differs = reference.is_not_given_char(row, col, grid, char)
    found = f"{grid[row][col]!r}, and not {char!r}" if differs else f"the given {char!r}"
    why = f"Row {row}, column {col} holds {found}."
    return Call([row, col, grid, char], (differs,), why)


def update_fleet_grid(position: Position, own: Symbols) -> Call | None:
    ship = position.at(position.cell)
    if ship not in position.fleet or not _is_valid(position):
        return None
    after, size, name = (
        position.put(ship.upper(), position.cell),
        position.fleet[ship],
        own.spell(ship),
    )
    ships, sizes = own.each(position.ships), list(position.sizes)
    arguments = [*position.cell, own.fleet_grid(position), ships, sizes, _hits(position)]
    why = f"That one cell becomes {name.upper()!r}, and ship {name} gets one more hit."
    sunk = None if after.cells(ship) else (size, name)
    return Call(arguments, (None,), why, {2: own.fleet_grid(after), 5: _hits(after)}, sunk)


def update_target_grid(position: Position, own: Symbols) -> Call | None:
    """A hit cell may be a capital already: the driver can update the fleet's grid first."""
    cell, there = position.cell, position.at(position.cell)
    if there in ("", MISSED) or not _is_valid(position):
        return None
    before = own.target_grid(position.put(EMPTY, cell))
    after = own.target_grid(position.put(MISSED if there == EMPTY else there.upper(), cell))
    found, mark = ("EMPTY", "MISS") if there == EMPTY else ("a ship", "HIT")
    why = f"The fleet's grid has {found} there, so that one cell of the target becomes {mark}."
    return Call([*cell, before, own.fleet_grid(position)], (None,), why, {2: after})


def is_win(position: Position, _own: Symbols) -> Call | None:
    if not _is_valid(position):
        return None
    sizes, hits = list(position.sizes), _hits(position)
    why = "The game is won just when every ship has as many hits as its size."
    return Call([sizes, hits], (reference.is_win(sizes, hits),), why)


class Function(NamedTuple):
    call: Callable[[Position, Symbols], Call | None]
    positions: Callable[[], Iterable[Position]]


FUNCTIONS = {
    call.__name__: Function(call, positions)
    for call, positions in (
        (read_ship_data, cases.files),
        (has_ship, cases.ships_in_grids),
        (validate_character_count, cases.grids),
        (validate_ship_positions, cases.grids),
        (validate_fleet_grid, cases.grids),
        (valid_cell, cases.cells_on_and_off),
        (is_not_given_char, cases.characters),
        (update_fleet_grid, cases.shots),
        (update_target_grid, cases.shots),
        (is_win, cases.games),
    )
}
