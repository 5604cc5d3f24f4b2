"""Step 2: separates the letters, the sizes and the grid's rows from any text around them."""

import re
from typing import NamedTuple

from webapp.rules.battleship_functions import EMPTY
from webapp.rules.gamefile.lines import REMOVED, SEPARATORS, Line, Remark, usual_width
from webapp.rules.messages import Message

LETTERS_LINE = re.compile(r"[ \t,;]*+([^\W\d_]([ \t,;]++|$))++")
A_NUMBER = re.compile(r"(?<![^ \t,;])\d++(?![^ \t,;])")
# Matches a grid row. Unlike in words, letters are alone or repeated, or only a few are together.
DRAWN = re.compile(
    r"(?![- ]+$)(?:(?:[. -]|([a-zA-Z])\1++|[a-z](?![a-z]))++|(?!.*[a-z]{4})[a-z]*+[.-][a-z.-]*+)"
)
SIGNATURE = re.compile(r"[A-Z][a-z][^.]*\.?")
CONTENT = re.compile(rf"{DRAWN.pattern}|(?:(?:10|[1-9])\b ?)++")  # A grid row, or a line of sizes.
# The lookbehind stops a long line of backticks from taking quadratic time.
FENCE = re.compile(r"^\0*+(`{3,}+|~{3,}+) *+(\w{2,}+\0*+$)?|(?<!`)`{3,}+\0*+$")


class Parts(NamedTuple):
    letters: Line | None
    sizes: Line | None
    rows: list[Line]
    strays: list[Line]  # Other lines that look like content. They are reported, not removed.

    @property
    def text(self) -> str:
        header = filter(None, (self.letters, self.sizes))
        head = (re.sub("[ \t,;]+", " ", line.text).strip() for line in header)
        return "\n".join([*head, *(row.text for row in self.rows)]) + "\n"


def find_parts(lines: list[Line], notes: list[Remark]) -> Parts:
    lines, outside = _remove_fences(lines, notes)
    start, letters, sizes = _header_start(lines), None, None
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
            notes.append(
                line.at(
                    at.start(), Message("tabs, commas, semicolons or extra spaces between items")
                )
            )
    first, end = _grid_extent(rest, symbols)
    for around, note in (
        (title, Message("a title above the content")),
        (rest[end:] + outside, Message("a line of text below the content")),
    ):
        if around:
            notes.append(around[0].at(0, note))
    rows = rest[first:end]
    _remove_separators(rows, notes)
    _normalise_symbols(letters, rows, notes)
    strays = [line for line in title + rest[end:] + outside if CONTENT.fullmatch(line.text)]
    if rows and rest[end:] and rest[end].number == rows[-1].number + 1:
        strays += [line for line in rest[end : end + 1] if _are_alike(line, rows[-1])]
    return Parts(letters, sizes, rows, strays + rest[:first])


def _remove_fences(lines: list[Line], notes: list[Remark]) -> tuple[list[Line], list[Line]]:
    """Removes code fences. Returns the lines up to the closing fence, and the lines after it."""
    fences = [n for n, line in enumerate(lines) if "```" in line.text and FENCE.search(line.raw)]
    tildes = [n for n, line in enumerate(lines) if line.text.startswith("~~~")]
    if tildes and not fences and tildes[0] < _header_start(lines):  # Later tildes are water.
        fences = sorted({tildes[0], tildes[-1]})
    for n in fences:
        notes.append(lines[n].at(0, Message("a code fence around the content")))
        raw = FENCE.sub(lambda mark: REMOVED * len(mark[0]), lines[n].raw)
        lines[n] = Line(lines[n].number, raw)
    end = fences[-1] + 1 if len(fences) > 1 else len(lines)
    return [line for line in lines[:end] if line.cells], lines[end:]


def _header_start(lines: list[Line]) -> int:
    """Finds a line of letters with sizes below it, or else the line above a line of numbers."""
    for n, line in enumerate(lines[:-1]):
        if A_NUMBER.search(lines[n + 1].text) and LETTERS_LINE.fullmatch(line.text):
            return n
    return max(0, next((n for n, line in enumerate(lines) if line.cells.isdecimal()), 0) - 1)


def _is_mostly(line: Line, symbols: str) -> bool:
    return 2 * len(line.cells.lower().translate(dict.fromkeys(map(ord, symbols)))) < len(line.cells)


def _are_alike(line: Line, row: Line) -> bool:
    return len(line.cells) == len(row.cells) and len(line.text) in (len(row.text), len(row.cells))


def _is_row(lines: list[Line], symbols: str) -> bool:
    """Checks if the first line, which is where a header line should be, is really a grid row."""
    if not lines or A_NUMBER.search(lines[0].text):
        return False
    first, *below = lines
    width = usual_width([line.cells for line in below])
    if below and _are_alike(first, below[0]):
        return len(below) < width or (EMPTY in first.text and not re.search(r"\d", first.text))
    return _is_mostly(first, symbols) and (len(below) != width or not below)


def _grid_extent(lines: list[Line], symbols: str) -> tuple[int, int]:
    """Returns the start and the end of the range of lines that could be grid rows."""
    model = max(lines[:9], key=lambda line: _is_mostly(line, symbols), default=Line(0, ""))
    symbols = symbols.replace("-", "") + model.cells[:26].lower()

    def could_be_row(n: int) -> bool:
        line = lines[n]
        if n >= len(model.cells) and SIGNATURE.fullmatch(line.text):  # The grid is complete.
            return False
        alike = _are_alike(line, model) or (len(line.cells) == 1 and not line.cells.isdecimal())
        return alike or bool(DRAWN.fullmatch(line.text)) or _is_mostly(line, symbols)

    first = next(filter(could_be_row, range(len(lines))), 0)
    return first, next(filter(could_be_row, reversed(range(len(lines)))), -1) + 1


def _remove_separators(rows: list[Line], notes: list[Remark]) -> None:
    """Removes separators from the rows, unless a row needs them to reach the grid's width."""
    width = usual_width([row.cells for row in rows])
    spaced = [row for row in rows if len(row.text) not in (width, len(row.cells))]
    for row in spaced:
        row.text, row.dropped = row.cells, REMOVED + SEPARATORS
        gap = len(re.split(r"[ \t,;]", row.raw, maxsplit=1)[0]) + 1
        notes.append(
            Remark(
                row.number, gap, Message("spaces, tabs, commas or semicolons between grid cells")
            )
        )


def _normalise_symbols(letters: Line | None, rows: list[Line], notes: list[Remark]) -> None:
    """Converts capitals and dashes if the whole file uses them. A mixture stays, as a problem."""
    lines = [letters, *rows] if letters else rows
    text = "".join(line.text for line in lines)
    has_dots = EMPTY in text
    if text.isupper() and text.isascii():
        notes.append(lines[0].at(0, Message("capital letters throughout")))
        for line in lines:
            line.text = line.text.lower()
    for row in rows:
        if "-" in row.text and not has_dots:
            notes.append(row.at(row.text.index("-"), Message("dashes in place of dots for water")))
            row.text = row.text.replace("-", EMPTY)
