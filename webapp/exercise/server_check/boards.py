"""Finds the board in a server's output."""

import re
from itertools import groupby

WATERS = "-.~_0o"
# A row of a board, perhaps with spaces. Any other line is a title, a prompt or an error.
ROW = re.compile(r"[cbrsd0o]+|(?=.*[-.~_])(?![A-Z][a-z]+\.*$)[A-Za-z#*.~_-]+|(?:\S )+\S")
BRACKETS = re.compile(r"""[][',"|]""")  # As when a program prints a list of lists.
ROW_NUMBER = re.compile(r"\d+[ :]+(?=\D)")


def board_in(lines: list[str]) -> list[str]:
    """Returns the longest series of rows that have the same width, with `-` for water."""
    rows = [line.replace(" ", "") if ROW.fullmatch(line) else "" for line in lines]
    board = max((list(run) for width, run in groupby(rows, len) if width), key=len, default=[])
    water = next((symbol for symbol in WATERS if symbol in "".join(board)), "-")
    return [row.replace(water, "-") for row in board] if len(board) > 1 else []


def undecorated(lines: list[str]) -> list[str]:
    """
    >>> undecorated(["1 2", "1 ['c', '-']", "2 | c -"])
    ['', 'c -', 'c -']
    """
    plain = [" ".join(BRACKETS.sub(" ", line).split()) for line in lines]
    if len({found[0] for found in map(ROW_NUMBER.match, plain) if found}) < 2:
        return plain
    return [line.lstrip("0123456789 :") for line in plain]
