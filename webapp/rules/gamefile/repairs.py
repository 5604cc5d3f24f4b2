"""Lists the small repairs that could undo a slip of the Enter key or of the space bar."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import chain, pairwise, product
from typing import NamedTuple

from webapp.rules.gamefile.lines import REMOVED, SEPARATORS, Line, Remark, Spot, both
from webapp.rules.gamefile.parts import DRAWN
from webapp.rules.messages import Message

# A file with one such slip is no larger than this, so the work has a fixed bound.
MAX_LINES, MAX_LENGTH = 13, 140
MAX_AROUND = 3  # Lines of other text, above the game or below it.
ITEM = re.compile(f"[^{SEPARATORS}]+")
SIZE = re.compile(r"10|[1-9]")


class Repair(NamedTuple):
    slip: Remark
    lines: list[Line]  # All the lines after the repair.
    cost: int = 1  # It is kept if it removes more problems than this, or all of them.


def repairs(lines: list[Line]) -> Iterator[Repair]:
    for start, end in product(_starts(lines), _ends(lines)):
        if not 2 <= end - start <= MAX_LINES:
            continue
        game = lines[start:end]
        if all(len(line.raw) <= MAX_LENGTH for line in game):
            for repair in chain(_added_spaces(game), _joins(game), _splits(game)):
                yield repair._replace(lines=[*lines[:start], *repair.lines, *lines[end:]])


def _starts(lines: list[Line]) -> Iterator[int]:
    """Yields each index where the ships' letters could be: just above a line with a number."""
    for start, line in enumerate(lines[: MAX_AROUND + 1]):
        near = "".join(each.text[:MAX_LENGTH] for each in lines[start : start + 3])
        if line.cells[0].isalpha() and SIZE.search(near):
            yield start


def _ends(lines: list[Line]) -> Iterator[int]:
    """Yields each index where the grid could end: below it, no line looks like a row."""
    for end in range(len(lines), max(0, len(lines) - MAX_AROUND - 1), -1):
        yield end
        if DRAWN.fullmatch(lines[end - 1].text[:MAX_LENGTH]):
            return


def _added_spaces(lines: list[Line]) -> Iterator[Repair]:
    letters, sizes = lines[:2]
    found = list(letters.cells), SIZE.findall(sizes.text)
    if len(found[0]) != len(found[1]) or not letters.cells.isalpha():
        return
    mended, places, advice = list(lines), [], []
    for index, items in enumerate(found):
        if len(items) > len(ITEM.findall(lines[index].text)):
            mended[index] = Line(lines[index].number, " ".join(items))
            places.append(lines[index])
            spaced = mended[index].text
            advice.append(
                Message("put a space between the sizes: {sizes}", sizes=spaced)
                if index
                else Message("put a space between the letters: {letters}", letters=spaced)
            )
    if places:
        # This repair is no guess, because the letters and the sizes then pair up.
        yield Repair(places[0].at(0, reduce(both, advice)), mended, cost=0)


def _joins(lines: list[Line]) -> Iterator[Repair]:
    for index, (first, second) in enumerate(pairwise(lines)):
        for gap in ("", " ") if index < 2 else ("",):
            joined = Line(first.number, first.raw + gap + second.raw)
            mended = [*lines[:index], joined, *lines[index + 2 :]]
            if _has_right_shape([line.text for line in mended]):
                numbers = {"first": first.number, "second": second.number}
                message = (
                    Message(
                        "lines {first} and {second} are the ships' letters; join them", **numbers
                    ),
                    Message(
                        "lines {first} and {second} are the ships' sizes; join them", **numbers
                    ),
                    Message("lines {first} and {second} are one row; join them", **numbers),
                )[min(index, 2)]
                cells = _cells_of(index, joined)
                yield Repair(Remark(first.number, len(first.raw) + 1, message, cells), mended)


def _splits(lines: list[Line]) -> Iterator[Repair]:
    texts = [line.text for line in lines]
    # After a split the grid is square, so only a row of another width can be the one to split.
    odd_rows = [n for n in range(2, len(lines)) if len(lines[n].cells) != len(lines) - 1]
    for index in odd_rows[:1] or (0, 1):
        line = lines[index]
        for at in range(1, len(line.text)):
            halves = [line.text[:at], line.text[at:]]
            if line.text[at] not in SEPARATORS and _has_right_shape(
                texts[:index] + halves + texts[index + 1 :]
            ):
                cut = line.columns[at] - 1
                first = Line(line.number, line.raw[:cut].rstrip())
                second = Line(line.number, REMOVED * cut + line.raw[cut:])
                holds = (
                    Message("this line holds the sizes too"),
                    Message("this line holds the first row too"),
                    Message("this line holds two rows"),
                )[min(index, 2)]
                message = both(
                    holds, Message("split it here, before column {column}", column=cut + 1)
                )
                slip = line.at(at, message, _cells_of(index + 1, second))
                yield Repair(slip, [*lines[:index], first, second, *lines[index + 1 :]])


def _cells_of(index: int, line: Line) -> list[Spot]:
    """Returns the cells to mark on the repaired board. The two lines of the header have none."""
    return [(index - 2, col) for col in range(len(line.cells))] if index >= 2 else []


def _has_right_shape(texts: list[str]) -> bool:
    """Checks for a square grid, below as many numbers as letters. This is quick."""
    rows = texts[2:]
    if not rows or any(len(row) - sum(map(row.count, SEPARATORS)) != len(rows) for row in rows):
        return False
    letters, sizes = (ITEM.findall(text) for text in texts[:2])
    is_header = "".join(letters).isalpha() and "".join(sizes).isdecimal()
    return is_header and len(letters) == len(sizes)
