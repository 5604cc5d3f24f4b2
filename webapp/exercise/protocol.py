"""Reads shots and writes answers in the exercise's format, for battleserver and the contest."""

import re

from webapp.exercise.conventions import Convention
from webapp.rules.cells import Cell
from webapp.rules.ruleset import Rules
from webapp.rules.shots import Shot

NUMBER = r"([+-]?[0-9]{1,9})"
SHOT = re.compile(rf"{NUMBER}(?:\s*,\s*|\s+){NUMBER}")
SYMBOLS = {"carrier": "c", "battleship": "b", "cruiser": "r", "submarine": "s", "destroyer": "d"}
WATER = "-"
WIN = "you win!"


def read_shot(line: str, convention: Convention) -> Cell | None:
    """Returns the cell that a line names, or None. The cell may be off the board.

    >>> read_shot("3, 1", Convention()), read_shot("3 1", Convention(origin=0))
    (Cell(row=0, col=2), Cell(row=1, col=3))
    """
    found = SHOT.fullmatch(line.strip().removeprefix("\ufeff"))
    return convention.cell(int(found[1]), int(found[2])) if found else None


def format_cell(cell: Cell) -> str:
    return f"{cell.col + 1},{cell.row + 1}"


def format_answer(rules: Rules, shot: Shot) -> str:
    return shot.outcome if shot.ship is None else f"{shot.outcome} {rules.ships[shot.ship].name}"


def format_refusal(rules: Rules, cell: Cell | None, origin: int) -> str:
    if cell is None:
        return "error: give a shot as two numbers, x y"
    right, bottom = rules.width - 1 + origin, rules.height - 1 + origin
    return f"error: off the board; x is {origin} to {right} and y is {origin} to {bottom}"
