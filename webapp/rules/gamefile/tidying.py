"""Undo what editors, spreadsheets and chat apps do to a game file, and say what was undone.

Every item keeps its line and column in the original, so that messages point at what the
user sees.
"""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.rules.battleship_functions import EMPTY
from webapp.rules.gamefile.decoding import BOM

LINE_END = re.compile(r"\r\n|[\r\n\u2028\u2029]")
SEPARATORS = " \t,;"
FENCES = ("```", "~~~")
END_OF_FILE = "\x1a"  # Old Windows tools end a file with Ctrl-Z.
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
        return "\n".join([*head, *map(_text, self.rows)]) + "\n"


def tidy(text: str) -> Tidied:
    file = Tidied()
    if text.startswith(BOM):
        file.note(Item("", 1, 1), "a byte-order mark at the start")
    raw_lines = LINE_END.split(text.removeprefix(BOM).removesuffix("\n").removesuffix("\r"))
    lines = []
    for number, raw in enumerate(raw_lines, 1):
        line = _trimmed(_plain_characters(raw, number, file), file)
        if line:
            lines.append(line)
        else:
            file.note(Item("", number, 1), "blank lines")
    lines = _without_title(_without_fence(lines, file), file)
    if lines and not _is_grid_row(lines[0]) and not _is_sizes_only(lines):
        file.letters = _words(lines.pop(0), file)
    if lines and not _is_grid_row(lines[0], file.letters):
        file.sizes = _words(lines.pop(0), file)
    file.rows = _cells(_without_footer(lines, file), file)
    _lower_capitals(file)
    _dots_for_dashes(file)
    return file


def _text(line: Line) -> str:
    return "".join(item.text for item in line)


def _packed(line: Line) -> Line:
    return [item for item in line if item.text not in SEPARATORS]


def _plain_characters(raw: str, number: int, file: Tidied) -> Line:
    line = []
    for column, character in enumerate(raw, 1):
        item = Item(character, number, column)
        if character == "…":
            file.note(item, "an ellipsis in place of three dots")
            line += [item._replace(text=EMPTY)] * 3
        elif character == END_OF_FILE or unicodedata.category(character) == "Cf":
            file.note(item, "invisible characters")
        elif character.isspace() and character not in SEPARATORS:
            file.note(item, "non-breaking or other unusual spaces")
            line.append(item._replace(text=" "))
        elif "\uff01" <= character <= "\uff5e":
            file.note(item, "full-width characters")
            line.append(item._replace(text=unicodedata.normalize("NFKC", character)))
        else:
            line.append(item)
    quotes = [item for item in line if item.text == '"']
    if quotes and len(quotes) % 2 == 0:
        file.note(quotes[0], "quotation marks around items")
        line = [item for item in line if item.text != '"']
    return line


def _trimmed(line: Line, file: Tidied) -> Line:
    """Without the spaces at its ends. A comma there may be a slip for a dot, so it stays."""
    text = _text(line)
    if not text.strip(SEPARATORS):
        return []
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if start:
        file.note(line[0], "indentation")
    if end < len(line):
        file.note(line[end], "spaces at the end of a line")
    return line[start:end]


def _without_fence(lines: list[Line], file: Tidied) -> list[Line]:
    fences = [number for number, line in enumerate(lines) if _text(line).startswith(FENCES)]
    if not fences:
        return lines
    file.note(lines[fences[0]][0], "a code fence around the content")
    if len(fences) == 2 and fences[1] > fences[0] + 1:
        return lines[fences[0] + 1 : fences[1]]
    return [line for line in lines if not _text(line).startswith(FENCES)]


def _split(line: Line) -> list[str]:
    return re.findall(f"[^{SEPARATORS}]+", _text(line))


def _is_numbers(line: Line) -> bool:
    return all(word.isdecimal() for word in _split(line))


def _is_letters(line: Line) -> bool:
    return all(len(word) == 1 and word.isalpha() for word in _split(line))


def _is_sizes_only(lines: list[Line]) -> bool:
    """The letters' line is missing: sizes come first, and then the grid."""
    return _is_numbers(lines[0]) and len(lines) > 1 and _is_grid_row(lines[1])


def _is_grid_row(line: Line, letters: Line | None = None) -> bool:
    text = _text(_packed(line))
    if letters:
        return set(text) <= {EMPTY, *(letter.text for letter in letters)}
    return 2 * text.count(EMPTY) >= len(text) or (
        EMPTY in text and _text(line) == text and text.replace(EMPTY, "").isalpha()
    )


def _without_title(lines: list[Line], file: Tidied) -> list[Line]:
    """A title is whatever stands above the two lines that are clearly letters and sizes."""
    for number, line in enumerate(lines[:-1]):
        below = lines[number + 1]
        if _is_numbers(below) and _is_letters(line):
            break
        if _is_letters(line) and any(word.isdecimal() for word in _split(below)):
            break
    else:
        # The letters are faulty, but the sizes still show where the content starts.
        number = next((n - 1 for n, line in enumerate(lines) if n and _is_numbers(line)), 0)
    above = lines[:number]
    if any(_is_letters(line) or set(_text(line)) == {EMPTY} for line in above):
        return lines
    if above:
        file.note(above[0][0], "a title above the content")
    return lines[number:]


def usual_width(rows: list[Line]) -> int:
    """The commonest length of a row; of several, the one that makes the grid square."""
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width], width == len(rows), width), default=0)


def _without_footer(lines: list[Line], file: Tidied) -> list[Line]:
    known = {EMPTY, DASH, *(letter.text.lower() for letter in file.letters)}
    width = len(_packed(lines[0])) if lines else 0

    def is_prose(line: Line) -> bool:
        text = _text(_packed(line)).lower()
        foreign = [character for character in text if character not in known]
        shaped_like_a_row = len(text) == width and len(line) == len(lines[0])
        return len(set(foreign)) > 1 and 2 * len(foreign) >= len(text) and not shaped_like_a_row

    end = len(lines)
    while end > 1 and is_prose(lines[end - 1]):
        end -= 1
    if end < len(lines):
        file.note(lines[end][0], "a line of text below the content")
    return lines[:end]


def _words(line: Line, file: Tidied) -> Line:
    text = _text(line)
    if odd := re.search(r"[\t,;]|  ", text):
        file.note(line[odd.start()], "tabs, commas, semicolons or extra spaces between items")
    found = re.finditer(f"[^{SEPARATORS}]+", text)
    return [line[word.start()]._replace(text=word[0]) for word in found]


def _cells(lines: list[Line], file: Tidied) -> list[Line]:
    packed = [_packed(line) for line in lines]
    width = usual_width(packed)
    rows = []
    for line, cells in zip(lines, packed, strict=True):
        # If the row is only long enough with them, its commas or spaces stand for cells.
        if len(line) == width:
            rows.append(line)
            continue
        if len(cells) < len(line):
            gap = next(item for item in line if item.text in SEPARATORS)
            file.note(gap, "spaces, tabs, commas or semicolons between grid cells")
        rows.append(cells)
    return rows


def _lower_capitals(file: Tidied) -> None:
    items = [*file.letters, *(cell for row in file.rows for cell in row)]
    if _text(items).isupper() and _text(items).isascii():
        file.note(next(item for item in items if item.text.isupper()), "capital letters throughout")
        for line in (file.letters, *file.rows):
            line[:] = [item._replace(text=item.text.lower()) for item in line]


def _dots_for_dashes(file: Tidied) -> None:
    cells = [cell for row in file.rows for cell in row]
    text = _text(cells)
    if DASH in text and EMPTY not in text:
        file.note(cells[text.index(DASH)], "dashes in place of dots for water")
        for row in file.rows:
            row[:] = [cell._replace(text=EMPTY) if cell.text == DASH else cell for cell in row]
