"""Lines that know their place in the file, and remarks that point there."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

SEPARATORS = " \t,;"
GONE = "\0"  # Stands where a character was tidied away, so that the others keep their columns.
Spot = tuple[int, int]  # A cell's row and column in the grid, from 0.


class Remark(NamedTuple):
    """A problem with the cells at fault, or a note on something tidied."""

    line: int
    column: int
    message: str
    cells: Sequence[Spot] = ()


class Notes(dict[str, Remark]):
    def add(self, note: Remark) -> None:
        """Each kind of tidying is noted once, where it first shows."""
        self[note.message] = min(note, self.get(note.message, note))


class Line:
    """`raw` lines up with the file, `text` is what it says, and `cells` that without separators."""

    def __init__(self, number: int, raw: str) -> None:
        self.number, self.raw, self.dropped = number, raw, GONE
        self.text = raw.replace("…", "...").replace(GONE, "")
        self.cells = self.text.replace(" ", "").replace("\t", "").replace(",", "").replace(";", "")

    @cached_property
    def columns(self) -> Sequence[int]:
        """The column in the file of each character of `text`."""
        kept = (each for each in enumerate(self.raw, 1) if each[1] not in self.dropped)
        return [column for column, char in kept for _ in range(3 if char == "…" else 1)]

    def at(self, index: int, message: str, cells: Sequence[Spot] = ()) -> Remark:
        column = index + 1 if self.text == self.raw else self.columns[index]
        return Remark(self.number, column, message, cells)


def usual_width(rows: Sequence[str]) -> int:
    """The commonest length of a row; of several, the one nearest to a square."""
    counts = Counter(map(len, rows))
    return max(counts, key=lambda n: (counts[n], -abs(n - len(rows)), n), default=0)
