"""Lists the small repairs that could undo a slip of the Enter key or of the space bar."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from webapp.rules.gamefile.lines import REMOVED, SEPARATORS, Line, Remark

# A file with one such slip is no larger than this, so the work has a fixed bound.
MAX_LINES, MAX_LENGTH = 13, 140
ITEM = re.compile(f"[^{SEPARATORS}]+")
SIZE = re.compile(r"10|[1-9]")


class Repair(NamedTuple):
    slip: Remark
    lines: list[Line]  # All the lines after the repair.


def repairs(lines: list[Line]) -> Iterator[Repair]:
    """`lines` begins with the ships' letters."""
    if 2 <= len(lines) <= MAX_LINES and all(len(line.raw) <= MAX_LENGTH for line in lines):
        yield from _added_spaces(lines)
        yield from _joins(lines)
        yield from _splits(lines)


def _added_spaces(lines: list[Line]) -> Iterator[Repair]:
    letters, sizes = lines[:2]
    found = list(letters.cells), SIZE.findall(sizes.text)
    if len(found[0]) != len(found[1]) or not letters.cells.isalpha():
        return
    mended, places, advice = list(lines), [], []
    for index, (what, items) in enumerate(zip(("letters", "sizes"), found, strict=True)):
        if len(items) > len(ITEM.findall(lines[index].text)):
            mended[index] = Line(lines[index].number, " ".join(items))
            places.append(lines[index])
            advice.append(f"put a space between the {what}: {' '.join(items)}")
    if places:
        yield Repair(places[0].at(0, "; also ".join(advice)), mended)


def _joins(lines: list[Line]) -> Iterator[Repair]:
    for index, (first, second) in enumerate(pairwise(lines)):
        for gap in ("", " ") if index < 2 else ("",):
            joined = Line(first.number, first.raw + gap + second.raw)
            mended = [*lines[:index], joined, *lines[index + 2 :]]
            if _has_right_shape([line.text for line in mended]):
                what = ("the ships' letters", "the ships' sizes", "one row")[min(index, 2)]
                message = f"lines {first.number} and {second.number} are {what}; join them"
                yield Repair(Remark(first.number, len(first.raw) + 1, message), mended)


def _splits(lines: list[Line]) -> Iterator[Repair]:
    texts = [line.text for line in lines]
    for index, line in enumerate(lines):
        for at in range(1, len(line.text)):
            halves = [line.text[:at], line.text[at:]]
            if line.text[at] not in SEPARATORS and _has_right_shape(
                texts[:index] + halves + texts[index + 1 :]
            ):
                cut = line.columns[at] - 1
                first = Line(line.number, line.raw[:cut].rstrip())
                second = Line(line.number, REMOVED * cut + line.raw[cut:])
                what = ("the sizes too", "the first row too", "two rows")[min(index, 2)]
                message = f"this line holds {what}; split it here, before column {cut + 1}"
                yield Repair(
                    line.at(at, message), [*lines[:index], first, second, *lines[index + 1 :]]
                )


def _has_right_shape(texts: list[str]) -> bool:
    """Checks for a square grid, below as many numbers as letters. This is quick."""
    rows = texts[2:]
    if not rows or any(len(row) - sum(map(row.count, SEPARATORS)) != len(rows) for row in rows):
        return False
    letters, sizes = (ITEM.findall(text) for text in texts[:2])
    is_header = "".join(letters).isalpha() and "".join(sizes).isdecimal()
    return is_header and len(letters) == len(sizes)
