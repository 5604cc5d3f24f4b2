"""Lines that remember their position in the file, and remarks that point to a position."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from webapp.rules.messages import Message, Plural

SEPARATORS = " \t,;"
REMOVED = "\0"  # Replaces a removed character, so that the other characters keep their columns.
Spot = tuple[int, int]  # A cell's row and column in the grid, counted from 0.


class Remark(NamedTuple):
    """A problem and the cells that cause it, or a note about something that was tidied."""

    line: int
    column: int
    message: Message
    cells: Sequence[Spot] = ()


class Line:
    """`raw` has the file's columns, `text` is tidied, and `cells` is `text` without separators."""

    def __init__(self, number: int, raw: str) -> None:
        self.number, self.raw, self.dropped = number, raw, REMOVED
        self.text = raw.replace("…", "...").replace(REMOVED, "")
        self.cells = self.text.replace(" ", "").replace("\t", "").replace(",", "").replace(";", "")

    @cached_property
    def columns(self) -> Sequence[int]:
        """Returns the column in the file of each character of `text`."""
        kept = (each for each in enumerate(self.raw, 1) if each[1] not in self.dropped)
        return [column for column, char in kept for _ in range(3 if char == "…" else 1)]

    def column_of(self, index: int) -> int:
        return index + 1 if self.text == self.raw else self.columns[index]

    def at(self, index: int, message: Message, cells: Sequence[Spot] = ()) -> Remark:
        return Remark(self.number, self.column_of(index), message, cells)


def usual_width(rows: Sequence[str]) -> int:
    """Returns the most common row length. In a tie, picks the length closest to a square grid."""
    counts = Counter(map(len, rows))
    return max(counts, key=lambda n: (counts[n], -abs(n - len(rows)), n), default=0)


def both(first: Message, second: Message) -> Message:
    """Joins two clauses. Each must make sense alone."""
    return Message("{first}; {second}", first=first, second=second)


def counted_cells(count: int) -> Message:
    """A message has only one plural form, so its second count must be a value of its own."""
    return Plural("{count} cell", "{count} cells", count=count)
