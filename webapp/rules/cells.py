"""Cells, ship placements, and cell names such as `B7`."""

import re
import unicodedata
from enum import StrEnum
from itertools import product, starmap
from string import ascii_uppercase
from typing import NamedTuple

from webapp.rules.errors import MalformedCellError
from webapp.rules.messages import Message

ROW_LETTERS = ascii_uppercase


class Cell(NamedTuple):
    row: int
    col: int


class Direction(StrEnum):
    ACROSS = "across"
    DOWN = "down"


class Placement(NamedTuple):
    start: Cell
    direction: Direction
    size: int

    @property
    def cells(self) -> tuple[Cell, ...]:
        row, col = self.start
        if self.direction is Direction.ACROSS:
            return tuple(Cell(row, col + step) for step in range(self.size))
        return tuple(Cell(row + step, col) for step in range(self.size))


Layout = tuple[Placement, ...]


def format_cell(cell: Cell) -> str:
    """
    >>> format_cell(Cell(row=1, col=6))
    'B7'
    """
    return f"{ROW_LETTERS[cell.row]}{cell.col + 1}"


# Loading a game parses all of its shots, so the standard names have a fast lookup table.
_BY_NAME = {format_cell(cell): cell for cell in starmap(Cell, product(range(26), repeat=2))}
_ROW_FIRST = re.compile(r"(?P<row>[A-Z])[\s,-]*(?P<col>[0-9]{1,3})")
_COLUMN_FIRST = re.compile(r"(?P<col>[0-9]{1,3})[\s,-]*(?P<row>[A-Z])")
# Matches one cell name in a list, or a word that is not a cell name.
_LISTED = re.compile(r"[A-Z][\s,-]*[0-9]+|[0-9]+[\s,-]*[A-Z](?![0-9])|[^\s.,;!]+", re.IGNORECASE)
# These Cyrillic letters look like Latin ones, and a player may not notice which they typed.
LOOK_ALIKES = dict(zip("АВСЕНІЈКМОРЅТХУ", "ABCEHIJKMOPSTXY", strict=True))  # noqa: RUF001
# Arabic and Chinese punctuation, and the invisible marks that set the direction of text.
_OTHER_MARKS = dict.fromkeys("،؛、。", ",") | dict.fromkeys("\u061c\u200e\u200f\u2068\u2069", "")
_LATIN = str.maketrans(
    LOOK_ALIKES | {k.lower(): v.lower() for k, v in LOOK_ALIKES.items()} | _OTHER_MARKS
)


def in_latin(text: str) -> str:
    """Reads full-width characters, any script's digits and look-alike letters as plain ones.

    >>> in_latin("\\uff22\\uff17 \\u0412\\u0667")
    'B7 B7'
    """
    plain = unicodedata.normalize("NFKC", text).translate(_LATIN)
    return re.sub(r"\d", lambda digit: str(int(digit[0])), plain)


def split_cells(text: str) -> list[str]:
    """
    >>> split_cells("b7, c 2;4D e5e6 oops.")
    ['b7', 'c 2', '4D', 'e5', 'e6', 'oops']
    """
    return _LISTED.findall(in_latin(text))


def parse_cell(text: str) -> Cell:
    """Parses a cell name as people type it. Does not check that the cell is on the board.

    >>> parse_cell("B7") == parse_cell(" b 7.") == parse_cell("7B") == Cell(row=1, col=6)
    True
    """
    if text in _BY_NAME:
        return _BY_NAME[text]
    plain = in_latin(text).upper().strip().rstrip(".,;! ")
    found = _ROW_FIRST.fullmatch(plain) or _COLUMN_FIRST.fullmatch(plain)
    if not found:
        raise MalformedCellError(
            Message("That is not a square. Type a letter and a number, like B7.")
        )
    return Cell(ROW_LETTERS.index(found["row"]), int(found["col"]) - 1)
