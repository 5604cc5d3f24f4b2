"""A file as lines of items.

Every item keeps its line and column in the original, so that messages point at what the
user sees.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

SEPARATORS = " \t,;"
DASH = "-"


class Item(NamedTuple):
    """A character, or a word of the first two lines."""

    text: str
    line: int
    column: int


class Remark(NamedTuple):
    """A problem, or a note on something tidied."""

    line: int
    column: int
    message: str
    cells: tuple[Item, ...] = ()  # The grid's cells at fault.


Line = list[Item]


@dataclass
class Tidied:
    letters: Line = field(default_factory=list)
    sizes: Line = field(default_factory=list)
    rows: list[Line] = field(default_factory=list)
    notes: dict[str, Remark] = field(default_factory=dict)

    def note(self, where: Item, message: str) -> None:
        """Each kind of tidying is noted once, where it first shows."""
        self.notes.setdefault(message, Remark(where.line, where.column, message))

    @property
    def text(self) -> str:
        head = [" ".join(item.text for item in line) for line in (self.letters, self.sizes)]
        return "\n".join([*head, *map(text_of, self.rows)]) + "\n"


def text_of(line: Line) -> str:
    return "".join(item.text for item in line)


def words_of(line: Line) -> Line:
    """Each word as one item, placed at its first character."""
    found = re.finditer(f"[^{SEPARATORS}]+", text_of(line))
    return [line[word.start()]._replace(text=word[0]) for word in found]


def unspaced(line: Line) -> Line:
    return [item for item in line if item.text not in SEPARATORS]


def usual_width(rows: list[Line]) -> int:
    """The commonest length of a row; of several, the one that makes the grid square."""
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width], width == len(rows), width), default=0)
