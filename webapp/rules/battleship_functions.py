"""The functions of the CSC108 Battleship assignment.

A copy of this file works without the rest of the project, and follows the assignment's style. A
grid is a list of rows, each a list of one-character strings. Rows and columns count from 0.
"""

from typing import Any, TextIO

MIN_SHIP_SIZE = 1
MAX_SHIP_SIZE = 10
MAX_GRID_SIZE = 10
UNKNOWN = "-"
EMPTY = "."
HIT = "X"
MISS = "M"


def read_ship_data(game_file: TextIO) -> list[list[Any]]:
    """Return [letters, sizes] from the next two lines of the open game_file."""
    letters = game_file.readline().split()
    sizes = [int(size) for size in game_file.readline().split()]
    return [letters, sizes]


def has_ship(grid: list[list[str]], row: int, col: int, ship: str, size: int) -> bool:
    """Return whether a straight line of exactly size cells of ship has its top or left end at row,
    col, and no other cell of ship shares a side with that line.

    >>> has_ship([['a', 'a'], ['.', '.']], 0, 0, 'a', 2)
    True
    >>> has_ship([['a', 'a'], ['.', 'a']], 0, 0, 'a', 2)
    False
    """
    cells = _find_cells(grid, ship)
    across = {(row, col + step) for step in range(size)}
    down = {(row + step, col) for step in range(size)}
    return size >= MIN_SHIP_SIZE and (_stands_alone(across, cells) or _stands_alone(down, cells))


def validate_character_count(grid: list[list[str]], ships: list[str], sizes: list[int]) -> bool:
    """Return whether each ship fills as many cells as its size, and all other cells are EMPTY.

    >>> validate_character_count([['a', '.'], ['.', 'a']], ['a'], [2])
    True
    >>> validate_character_count([['a', 'a'], ['.', 'z']], ['a'], [2])
    False
    """
    cells = [cell for row in grid for cell in row]
    counts = [cells.count(ship) for ship in ships]
    return counts == list(sizes) and cells.count(EMPTY) == len(cells) - sum(sizes)


def validate_ship_positions(grid: list[list[str]], ships: list[str], sizes: list[int]) -> bool:
    """Return whether the cells of each ship form one straight line of that ship's size.

    >>> validate_ship_positions([['a', 'b'], ['a', '.']], ['a', 'b'], [2, 1])
    True
    >>> validate_ship_positions([['a', '.'], ['.', 'a']], ['a'], [2])
    False
    """
    if len(ships) != len(sizes):
        return False
    for index in range(len(ships)):
        cells = _find_cells(grid, ships[index])
        if not cells or len(cells) != sizes[index]:
            return False
        row, col = min(cells)
        if not has_ship(grid, row, col, ships[index], sizes[index]):
            return False
    return True


def validate_fleet_grid(grid: list[list[str]], ships: list[str], sizes: list[int]) -> bool:
    """Return whether grid holds exactly these ships, each in one straight line.

    >>> validate_fleet_grid([['a', 'a'], ['.', '.']], ['a'], [2])
    True
    >>> validate_fleet_grid([['a', 'a'], ['.', '.']], ['a'], [1])
    False
    """
    counts_are_right = validate_character_count(grid, ships, sizes)
    return counts_are_right and validate_ship_positions(grid, ships, sizes)


def valid_cell(row: int, col: int, grid_size: int) -> bool:
    """Return whether row, col is inside a square grid with grid_size rows.

    >>> valid_cell(2, 0, 3)
    True
    >>> valid_cell(-1, 0, 3)
    False
    """
    return 0 <= row < grid_size and 0 <= col < grid_size


def is_not_given_char(row: int, col: int, grid: list[list[str]], char: str) -> bool:
    """Return whether the cell of grid at row, col is something other than char.

    >>> is_not_given_char(0, 1, [['a', '.'], ['.', '.']], EMPTY)
    False
    >>> is_not_given_char(0, 0, [['a', '.'], ['.', '.']], EMPTY)
    True
    """
    return grid[row][col] != char


def update_fleet_grid(
    row: int,
    col: int,
    fleet_grid: list[list[str]],
    ships: list[str],
    sizes: list[int],
    hits: list[int],
) -> None:
    """Record a shot at row, col: make the cell upper case, count the hit, and print a message if
    the ship sinks. A shot at water, or at a cell that was already hit, changes nothing.

    >>> grid, hits = [['a', 'a'], ['.', '.']], [0]
    >>> update_fleet_grid(0, 0, grid, ['a'], [2], hits)
    >>> grid, hits
    ([['A', 'a'], ['.', '.']], [1])
    >>> update_fleet_grid(0, 1, grid, ['a'], [2], hits)
    The size 2 a ship has been sunk!
    """
    ship = fleet_grid[row][col]
    if ship in ships:
        index = ships.index(ship)
        fleet_grid[row][col] = ship.upper()
        hits[index] += 1
        if hits[index] == sizes[index]:
            print_sunk_message(sizes[index], ship)


def update_target_grid(
    row: int, col: int, target_grid: list[list[str]], fleet_grid: list[list[str]]
) -> None:
    """Set the cell of target_grid at row, col to HIT if fleet_grid has a ship there, else MISS.

    >>> target = [['-', '-'], ['-', '-']]
    >>> update_target_grid(0, 0, target, [['A', 'a'], ['.', '.']])
    >>> target
    [['X', '-'], ['-', '-']]
    >>> update_target_grid(1, 1, target, [['A', 'a'], ['.', '.']])
    >>> target
    [['X', '-'], ['-', 'M']]
    """
    target_grid[row][col] = HIT if is_not_given_char(row, col, fleet_grid, EMPTY) else MISS


def is_win(sizes: list[int], hits: list[int]) -> bool:
    """Return whether every ship has as many hits as its size.

    >>> is_win([3, 2], [3, 2])
    True
    >>> is_win([3, 2], [2, 2])
    False
    """
    return list(sizes) == list(hits)


def print_sunk_message(size: int, letter: str) -> None:
    """Print the message that a ship has been sunk.

    >>> print_sunk_message(3, 'a')
    The size 3 a ship has been sunk!
    >>> print_sunk_message(1, 't')
    The size 1 t ship has been sunk!
    """
    print(f"The size {size} {letter} ship has been sunk!")


def _find_cells(grid: list[list[str]], char: str) -> set[tuple[int, int]]:
    """Return the row and column of each cell of grid that holds char.

    >>> _find_cells([['.', 'a'], ['.', '.']], 'a')
    {(0, 1)}
    >>> _find_cells([['.']], 'a')
    set()
    """
    return {
        (row, col)
        for row, cells in enumerate(grid)
        for col, cell in enumerate(cells)
        if cell == char
    }


def _stands_alone(run: set[tuple[int, int]], cells: set[tuple[int, int]]) -> bool:
    """Return whether cells holds all of run, and no other cell that shares a side with run.

    >>> _stands_alone({(0, 0)}, {(0, 0), (1, 1)})
    True
    >>> _stands_alone({(0, 0)}, {(0, 0), (0, 1)})
    False
    """
    nearby = set(run)
    for row, col in run:
        nearby |= {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
    return nearby & cells == run
