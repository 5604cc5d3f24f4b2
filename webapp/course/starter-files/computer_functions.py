"""The computer's fleet and its moves. You do not need to change this file."""

import random

import battleship_functions as bf

MAX_TRIES = 500


def make_computer_fleet(
    players_grid: list[list[str]], ships: list[str], sizes: list[int]
) -> list[list[str]]:
    """Return a new fleet grid with the same size and the same ships as players_grid."""
    side = len(players_grid)
    for _ in range(MAX_TRIES):
        grid = [[bf.EMPTY] * side for _ in range(side)]
        if all(place_ship(grid, ships[i], sizes[i]) for i in range(len(ships))):
            return grid
    # The grid is so full that chance finds no way. Use the player's grid, turned round.
    return [row[::-1] for row in players_grid[::-1]]


def place_ship(grid: list[list[str]], ship: str, size: int) -> bool:
    """Put the ship at a random free place in grid. Return False if there is no room."""
    places = []
    for line in range(len(grid)):
        for start in range(len(grid) - size + 1):
            places.append([(line, start + step) for step in range(size)])
            places.append([(start + step, line) for step in range(size)])
    random.shuffle(places)
    for cells in places:
        if all(grid[row][col] == bf.EMPTY for row, col in cells):
            for row, col in cells:
                grid[row][col] = ship
            return True
    return False


def choose_computer_move(target_grid: list[list[str]]) -> tuple[int, int]:
    """Return the row and the column of a random cell that the computer has not tried."""
    cells = []
    for row in range(len(target_grid)):
        for col in range(len(target_grid)):
            if not bf.is_not_given_char(row, col, target_grid, bf.UNKNOWN):
                cells.append((row, col))
    return random.choice(cells)
