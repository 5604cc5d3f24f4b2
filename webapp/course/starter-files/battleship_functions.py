"""Your ten functions for Battleship. README.md has the task and the rules.

A grid is a list of rows, and a row is a list of one-character strings.
Rows and columns count from 0.
"""

from typing import Any, TextIO

# Do not change these constants.
MIN_SHIP_SIZE = 1
MAX_SHIP_SIZE = 10
MAX_GRID_SIZE = 10
UNKNOWN = "-"  # In a target grid: no shot has gone here yet.
EMPTY = "."  # In a fleet grid: water.
HIT = "X"  # In a target grid: the shot hit a ship.
MISS = "M"  # In a target grid: the shot hit water.


# This function is finished. Do not change it.
def print_sunk_message(size: int, letter: str) -> None:
    """Print the message that a ship has been sunk.

    >>> print_sunk_message(3, 'a')
    The size 3 a ship has been sunk!
    """
    print(f"The size {size} {letter} ship has been sunk!")


# In each function below, replace the line "raise ..." with your own code.


def read_ship_data(game_file: TextIO) -> list[list[Any]]:
    """Read the next two lines of the open game_file, and no more.

    Return a list of two lists: the ships' letters, and their sizes as ints.
    For the lines "a b" and "3 2", return [['a', 'b'], [3, 2]].
    """
    raise NotImplementedError("read_ship_data is not written yet")


def has_ship(grid: list[list[str]], row: int, col: int, ship: str, size: int) -> bool:
    """Return True if a line of size cells with the letter ship starts at row, col.

    The line may go to the right or down. Return False if there is no such
    line, for example because it would leave the grid.
    """
    raise NotImplementedError("has_ship is not written yet")


def validate_character_count(grid: list[list[str]], ships: list[str], sizes: list[int]) -> bool:
    """Return True if each letter in ships is in grid as many times as its size.

    Every other cell must be EMPTY. It does not matter where the letters are.
    The ship ships[i] has the size sizes[i].
    """
    raise NotImplementedError("validate_character_count is not written yet")


def validate_ship_positions(grid: list[list[str]], ships: list[str], sizes: list[int]) -> bool:
    """Return True if the cells of each ship form one line, across or down, with no gap.

    You may assume that each letter is in grid the right number of times.
    """
    raise NotImplementedError("validate_ship_positions is not written yet")


def validate_fleet_grid(grid: list[list[str]], ships: list[str], sizes: list[int]) -> bool:
    """Return True if grid is a valid fleet grid for these ships and sizes.

    Both the counts and the positions must be right.
    """
    raise NotImplementedError("validate_fleet_grid is not written yet")


def valid_cell(row: int, col: int, grid_size: int) -> bool:
    """Return True if row, col is inside a square grid with grid_size rows.

    Be careful: row and col may be negative.
    """
    raise NotImplementedError("valid_cell is not written yet")


def is_not_given_char(row: int, col: int, grid: list[list[str]], char: str) -> bool:
    """Return True if the cell of grid at row, col is different from char.

    You may assume that the cell is inside the grid.
    """
    raise NotImplementedError("is_not_given_char is not written yet")


def update_fleet_grid(
    row: int,
    col: int,
    fleet_grid: list[list[str]],
    ships: list[str],
    sizes: list[int],
    hits: list[int],
) -> None:
    """Record a new hit on the ship at row, col of fleet_grid.

    Change that cell to upper case, and add 1 to the ship's number in hits.
    If the ship is now sunk, call print_sunk_message with its size and letter.
    """
    raise NotImplementedError("update_fleet_grid is not written yet")


def update_target_grid(
    row: int, col: int, target_grid: list[list[str]], fleet_grid: list[list[str]]
) -> None:
    """Set the cell of target_grid at row, col to HIT or MISS.

    It is a miss if the same cell of fleet_grid is EMPTY.
    """
    raise NotImplementedError("update_target_grid is not written yet")


def is_win(sizes: list[int], hits: list[int]) -> bool:
    """Return True if every ship is sunk.

    The ship with the size sizes[i] has been hit hits[i] times.
    """
    raise NotImplementedError("is_win is not written yet")


if __name__ == "__main__":
    # Running this file tries the examples in your docstrings.
    import doctest

    print(doctest.testmod())
