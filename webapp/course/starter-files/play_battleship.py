"""Plays Battleship in the terminal, with your functions. You do not need to change this file.

Run it with:  python play_battleship.py
"""

import io
from pathlib import Path

import battleship_functions as bf
from computer_functions import choose_computer_move, make_computer_fleet
from unwritten import FUNCTION_NAMES, is_unwritten, unwritten_message

LARGEST_GRID = 10
WATER_IN_A_FILE = "."


class Fleet:
    """Some ships, and what the other side knows about them."""

    def __init__(self, grid: list[list[str]], ships: list[str], sizes: list[int]) -> None:
        self.grid = grid
        self.ships = ships
        self.sizes = sizes
        self.hits = [0] * len(ships)
        self.target_grid = [[bf.UNKNOWN] * len(grid) for _ in grid]

    def fire_at(self, row: int, col: int) -> None:
        """Make one move against this fleet, and print what happened."""
        if bf.is_not_given_char(row, col, self.grid, bf.EMPTY):
            print("Hit!")
            bf.update_fleet_grid(row, col, self.grid, self.ships, self.sizes, self.hits)
        else:
            print("Miss.")
        bf.update_target_grid(row, col, self.target_grid, self.grid)

    def is_sunk(self) -> bool:
        """Return True if all the ships are sunk."""
        return bf.is_win(self.sizes, self.hits)


def play_single_player() -> None:
    """Let the player sink the fleet of a game file. The fleet is shown, to help you test."""
    fleet = load_fleet()
    if fleet is None:
        return
    moves = 0
    while not fleet.is_sunk():
        show_grids(fleet.target_grid, fleet.grid)
        row, col = ask_for_move(fleet.target_grid)
        fleet.fire_at(row, col)
        moves += 1
    show_grids(fleet.target_grid, fleet.grid)
    announce_winner("You", moves)


def play_versus_computer() -> None:
    """Let the player and the computer take turns. The game file has the player's fleet."""
    yours = load_fleet()
    if yours is None:
        return
    grid = make_computer_fleet(yours.grid, yours.ships, yours.sizes)
    theirs = Fleet(grid, yours.ships, yours.sizes)
    moves = 0
    while not (yours.is_sunk() or theirs.is_sunk()):
        moves += 1
        show_grids(theirs.target_grid, yours.grid)
        row, col = ask_for_move(theirs.target_grid)
        theirs.fire_at(row, col)
        if not theirs.is_sunk():
            row, col = choose_computer_move(yours.target_grid)
            print(f"The computer fires at row {row}, column {col}.")
            yours.fire_at(row, col)
    show_grids(theirs.target_grid, yours.grid)
    announce_winner("You" if theirs.is_sunk() else "The computer", moves)


def load_fleet() -> "Fleet | None":
    """Ask for a game file, and return its fleet. If there can be no game, say why."""
    for name in FUNCTION_NAMES:
        if is_unwritten(name):
            print(unwritten_message(name))
            return None
    text = ask_for_file()
    if has_right_shape(text.splitlines()):
        game_file = io.StringIO(text)  # This works like an open file.
        ships, sizes = bf.read_ship_data(game_file)
        rows = game_file.read().replace(WATER_IN_A_FILE, bf.EMPTY).split()
        grid = [list(row) for row in rows]
        if bf.validate_fleet_grid(grid, ships, sizes):
            return Fleet(grid, ships, sizes)
        print("The game file is not valid: validate_fleet_grid returned False.")
    else:
        print("The game file is not valid: it needs letters, sizes and a square grid.")
    return None


def ask_for_file() -> str:
    """Ask for the name of a game file until one can be read. Return its text."""
    while True:
        name = input("Which game file? For example, game1.txt: ").strip()
        # Look in the current folder first, and then beside this program.
        for path in [Path(name), Path(__file__).parent / name]:
            try:
                return path.read_text(encoding="utf-8-sig").strip() + "\n"
            except (OSError, ValueError):
                pass
        print("That file cannot be read. Try again.")


def has_right_shape(lines: list[str]) -> bool:
    """Return True if there are different letters, a number for each, and a square grid."""
    rows = [line.strip() for line in lines[2:]]
    if not 1 <= len(rows) <= LARGEST_GRID:
        return False
    letters, numbers = lines[0].split(), lines[1].split()
    return (
        all(len(row) == len(rows) and " " not in row for row in rows)
        and len(set(letters)) == len(letters) == len(numbers)
        and all(len(letter) == 1 and "a" <= letter <= "z" for letter in letters)
        and all(number.isdecimal() and number.strip("0") != "" for number in numbers)
    )


def show_grids(target_grid: list[list[str]], fleet_grid: list[list[str]]) -> None:
    """Print the two grids side by side, with the numbers of the rows and the columns."""
    numbers = " ".join(str(col) for col in range(len(target_grid)))
    print()
    print("Target grid".ljust(26) + "Fleet grid")
    print(f"  {numbers}".ljust(26) + f"  {numbers}")
    for row in range(len(target_grid)):
        left = f"{row} {' '.join(target_grid[row])}"
        print(left.ljust(26) + f"{row} {' '.join(fleet_grid[row])}")
    print()


def ask_for_move(target_grid: list[list[str]]) -> tuple[int, int]:
    """Ask for a row and a column until they name a cell that has not been tried."""
    while True:
        row_text = input("Row: ")
        col_text = input("Column: ")
        try:
            row, col = int(row_text), int(col_text)
        except ValueError:
            print("Type a whole number for each. Try again.")
        else:
            if not bf.valid_cell(row, col, len(target_grid)):
                print(f"Rows and columns go from 0 to {len(target_grid) - 1}. Try again.")
            elif bf.is_not_given_char(row, col, target_grid, bf.UNKNOWN):
                print("You have already fired at that cell. Try again.")
            else:
                return row, col


def announce_winner(who: str, moves: int) -> None:
    """Print who won, and in how many moves."""
    print(f"{who} won in {moves} {'move' if moves == 1 else 'moves'}!")


def main() -> None:
    """Ask which game to play, and play it."""
    print("1: Play alone")
    print("2: Play against the computer")
    choice = ""
    while choice not in ["1", "2"]:
        choice = input("Which game? Type 1 or 2: ").strip()
    if choice == "1":
        play_single_player()
    else:
        play_versus_computer()


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        print("\nThe game was stopped.")
