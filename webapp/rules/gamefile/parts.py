"""Step 2: tells the letters, the sizes and the rows from what people paste around them."""

import re
from typing import NamedTuple

from webapp.rules.battleship_functions import EMPTY
from webapp.rules.gamefile.lines import GONE, SEPARATORS, Line, Notes, Remark, usual_width

LETTERS_LINE = re.compile(r"[ \t,;]*+([^\W\d_]([ \t,;]++|$))++")
A_NUMBER = re.compile(r"(?<![^ \t,;])\d++(?![^ \t,;])")
# Water and ships: a letter is alone or in a run, as it seldom is in a word, or a few touch.
DRAWN = re.compile(
    r"(?![- ]+$)(?:(?:[. -]|([a-zA-Z])\1++|[a-z](?![a-z]))++|(?!.*[a-z]{4})[a-z]*+[.-][a-z.-]*+)"
)
SIGNATURE = re.compile(r"[A-Z][a-z][^.]*\.?")
CONTENT = re.compile(rf"{DRAWN.pattern}|(?:(?:10|[1-9])\b ?)++")  # That, or sizes.
# The lookbehind keeps the search from reading a run of backticks once for each of them.
FENCE = re.compile(r"^\0*+(`{3,}+|~{3,}+) *+(\w{2,}+\0*+$)?|(?<!`)`{3,}+\0*+$")


class Parts(NamedTuple):
    letters: Line | None
    sizes: Line | None
    rows: list[Line]
    strays: list[Line]  # None of those, but they could be content and must not be tidied.

    @property
    def text(self) -> str:
        head = (
            re.sub("[ \t,;]+", " ", line.text).strip()
            for line in (self.letters, self.sizes)
            if line
        )
        return "\n".join([*head, *(row.text for row in self.rows)]) + "\n"


def find_parts(lines: list[Line], notes: Notes) -> Parts:
    lines, outside = _unfenced(lines, notes)
    start, letters, sizes = _start(lines), None, None
    title, rest = lines[:start], lines[start:]
    only_sizes = rest and rest[0].cells.isdecimal() and _is_row(rest[1:], EMPTY)
    above_sizes = rest[1:] and A_NUMBER.search(rest[1].text)
    if rest and not only_sizes and (above_sizes or not _is_row(rest, EMPTY)):
        letters = rest.pop(0)
    symbols = EMPTY + "-" + (letters.cells[:26].lower() if letters else "")
    if rest and not _is_row(rest, symbols):
        sizes = rest.pop(0)
    for line in filter(None, (letters, sizes)):
        if at := re.search(r"[\t,;]|  ", line.text):
            notes.add(line.at(at.start(), "tabs, commas, semicolons or extra spaces between items"))
    first, end = _extent(rest, symbols)
    for around, what in ((title, "a title above"), (rest[end:] + outside, "a line of text below")):
        if around:
            notes.add(around[0].at(0, f"{what} the content"))
    rows = rest[first:end]
    _pack(rows, notes)
    _respell(letters, rows, notes)
    strays = [line for line in title + rest[end:] + outside if CONTENT.fullmatch(line.text)]
    if rows and rest[end:] and rest[end].number == rows[-1].number + 1:
        strays += [line for line in rest[end : end + 1] if _are_alike(line, rows[-1])]
    return Parts(letters, sizes, rows, strays + rest[:first])


def _unfenced(lines: list[Line], notes: Notes) -> tuple[list[Line], list[Line]]:
    """The lines up to the closing fence, and those after it. A fence may share its line."""
    fences = [n for n, line in enumerate(lines) if "```" in line.text and FENCE.search(line.raw)]
    tildes = [n for n, line in enumerate(lines) if line.text.startswith("~~~")]
    if tildes and not fences and tildes[0] < _start(lines):  # Lower down, they are water.
        fences = sorted({tildes[0], tildes[-1]})
    for n in fences:
        notes.add(lines[n].at(0, "a code fence around the content"))
        lines[n] = Line(lines[n].number, FENCE.sub(lambda mark: GONE * len(mark[0]), lines[n].raw))
    end = fences[-1] + 1 if len(fences) > 1 else len(lines)
    return [line for line in lines[:end] if line.cells], lines[end:]


def _start(lines: list[Line]) -> int:
    """Where a line of letters has sizes below it; or else, just above a line of numbers."""
    for n, line in enumerate(lines[:-1]):
        if A_NUMBER.search(lines[n + 1].text) and LETTERS_LINE.fullmatch(line.text):
            return n
    return max(0, next((n for n, line in enumerate(lines) if line.cells.isdecimal()), 0) - 1)


def _is_mostly(line: Line, symbols: str) -> bool:
    return 2 * len(line.cells.lower().translate(dict.fromkeys(map(ord, symbols)))) < len(line.cells)


def _are_alike(line: Line, row: Line) -> bool:
    return len(line.cells) == len(row.cells) and len(line.text) in (len(row.text), len(row.cells))


def _is_row(lines: list[Line], symbols: str) -> bool:
    """Whether the first of these, which stands where a header line should, is a row instead."""
    if not lines or A_NUMBER.search(lines[0].text):
        return False
    first, *below = lines
    width = usual_width([line.cells for line in below])
    if below and _are_alike(first, below[0]):
        return len(below) < width or (EMPTY in first.text and not re.search(r"\d", first.text))
    return _is_mostly(first, symbols) and (len(below) != width or not below)


def _extent(lines: list[Line], symbols: str) -> tuple[int, int]:
    """From the first line that could be a row to the last."""
    model = max(lines[:9], key=lambda line: _is_mostly(line, symbols), default=Line(0, ""))
    symbols = symbols.replace("-", "") + model.cells[:26].lower()

    def could_be_row(n: int) -> bool:
        line = lines[n]
        if n >= len(model.cells) and SIGNATURE.fullmatch(line.text):  # It is square already.
            return False
        alike = _are_alike(line, model) or (len(line.cells) == 1 and not line.cells.isdecimal())
        return alike or bool(DRAWN.fullmatch(line.text)) or _is_mostly(line, symbols)

    first = next(filter(could_be_row, range(len(lines))), 0)
    return first, next(filter(could_be_row, reversed(range(len(lines)))), -1) + 1


def _pack(rows: list[Line], notes: Notes) -> None:
    """Takes out separators. If a row is only long enough with them, they stand for cells."""
    width = usual_width([row.cells for row in rows])
    spaced = [row for row in rows if len(row.text) not in (width, len(row.cells))]
    for row in spaced:
        row.text, row.dropped = row.cells, GONE + SEPARATORS
        gap = len(re.split(r"[ \t,;]", row.raw, maxsplit=1)[0]) + 1
        notes.add(Remark(row.number, gap, "spaces, tabs, commas or semicolons between grid cells"))


def _respell(letters: Line | None, rows: list[Line], notes: Notes) -> None:
    """Only what is done throughout: a mixture is ambiguous, and so a problem."""
    lines = [letters, *rows] if letters else rows
    text = "".join(line.text for line in lines)
    has_dots = EMPTY in text
    if text.isupper() and text.isascii():
        notes.add(lines[0].at(0, "capital letters throughout"))
        for line in lines:
            line.text = line.text.lower()
    for row in rows:
        if "-" in row.text and not has_dots:
            notes.add(row.at(row.text.index("-"), "dashes in place of dots for water"))
            row.text = row.text.replace("-", EMPTY)
