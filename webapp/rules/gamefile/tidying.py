"""Undo what editors, spreadsheets and chat apps do to a game file, and say what was undone."""

import re
import unicodedata

from webapp.rules.battleship_functions import EMPTY
from webapp.rules.gamefile.decoding import BOM
from webapp.rules.gamefile.lines import (
    DASH,
    SEPARATORS,
    Item,
    Line,
    Tidied,
    text_of,
    unspaced,
    usual_width,
    words_of,
)
from webapp.rules.gamefile.surroundings import (
    is_grid_row,
    starts_with_letters,
    without_fence,
    without_footer,
    without_quoting,
    without_title,
)

LINE_END = re.compile(r"\r\n|[\r\n\u2028\u2029]")
END_OF_FILE = "\x1a"  # Old Windows tools end a file with Ctrl-Z.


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
    lines = without_title(without_fence(without_quoting(lines, file), file), file)
    if starts_with_letters(lines):
        file.letters = _words(lines.pop(0), file)
    if lines and not is_grid_row(lines[0], file.letters):
        file.sizes = _words(lines.pop(0), file)
    file.rows = _cells(without_footer(lines, file), file)
    _lower_capitals(file)
    _dots_for_dashes(file)
    return file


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
    text = text_of(line)
    if not text.strip(SEPARATORS):
        return []
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if start:
        file.note(line[0], "indentation")
    if end < len(line):
        file.note(line[end], "spaces at the end of a line")
    return line[start:end]


def _words(line: Line, file: Tidied) -> Line:
    if odd := re.search(r"[\t,;]|  ", text_of(line)):
        file.note(line[odd.start()], "tabs, commas, semicolons or extra spaces between items")
    return words_of(line)


def _cells(lines: list[Line], file: Tidied) -> list[Line]:
    packed = [unspaced(line) for line in lines]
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
    if text_of(items).isupper() and text_of(items).isascii():
        file.note(next(item for item in items if item.text.isupper()), "capital letters throughout")
        for line in (file.letters, *file.rows):
            line[:] = [item._replace(text=item.text.lower()) for item in line]


def _dots_for_dashes(file: Tidied) -> None:
    cells = [cell for row in file.rows for cell in row]
    text = text_of(cells)
    if DASH in text and EMPTY not in text:
        file.note(cells[text.index(DASH)], "dashes in place of dots for water")
        for row in file.rows:
            row[:] = [cell._replace(text=EMPTY) if cell.text == DASH else cell for cell in row]
