"""Tells a file's content from what people paste around it."""

import re

from webapp.rules.battleship_functions import EMPTY
from webapp.rules.gamefile.lines import DASH, Line, Tidied, text_of, unspaced, words_of

FENCE = re.compile(r"^(?:`{3,}|~{3,}) *(?:\w{2,}$)?|`{3,}$")
QUOTING = re.compile(r"^>[> ]*")


def without_quoting(lines: list[Line], file: Tidied) -> list[Line]:
    if not lines or not all(QUOTING.match(text_of(line)) for line in lines):
        return lines
    file.note(lines[0][0], "> at the start of every line")
    return [rest for line in lines if (rest := _cut(line, QUOTING))]


def without_fence(lines: list[Line], file: Tidied) -> list[Line]:
    fences = [number for number, line in enumerate(lines) if FENCE.search(text_of(line))]
    if not fences:
        return lines
    file.note(lines[fences[0]][0], "a code fence around the content")
    if len(fences) == 2:
        lines = lines[fences[0] : fences[1] + 1]
    # In chat apps, a fence may share its line with the content.
    unfenced = (_cut(line, FENCE) for line in lines)
    return [line for line in unfenced if line]


def _cut(line: Line, pattern: re.Pattern[str]) -> Line:
    for found in reversed(list(pattern.finditer(text_of(line)))):
        line = line[: found.start()] + line[found.end() :]
    return line if unspaced(line) else []


def without_title(lines: list[Line], file: Tidied) -> list[Line]:
    """A title is whatever stands above the two lines that are clearly letters and sizes."""
    for number, line in enumerate(lines[:-1]):
        below = lines[number + 1]
        if _is_numbers(below) and _is_letters(line):
            break
        if _is_letters(line) and any(word.isdecimal() for word, _, _ in words_of(below)):
            break
    else:
        # The letters are faulty, but the sizes still show where the content starts.
        number = next((n - 1 for n, line in enumerate(lines) if n and _is_numbers(line)), 0)
    above = lines[:number]
    if any(_is_letters(line) or set(text_of(line)) == {EMPTY} for line in above):
        return lines
    if above:
        file.note(above[0][0], "a title above the content")
    return lines[number:]


def without_footer(lines: list[Line], file: Tidied) -> list[Line]:
    known = {EMPTY, DASH, *(letter.text.lower() for letter in file.letters)}
    width = len(unspaced(lines[0])) if lines else 0
    used = known - {DASH} | set("".join(map(text_of, lines[:width])).lower())

    def is_prose(line: Line, rows_above: int) -> bool:
        text = text_of(unspaced(line)).lower()
        if rows_above == width and len(text) > 2 and used.isdisjoint(text):
            return True  # The grid is square already, and this has nothing in common with it.
        foreign = [character for character in text if character not in known]
        shaped_like_a_row = len(text) == width and len(line) == len(lines[0])
        return len(set(foreign)) > 1 and 2 * len(foreign) >= len(text) and not shaped_like_a_row

    end = len(lines)
    while end > 1 and is_prose(lines[end - 1], end - 1):
        end -= 1
    if end < len(lines):
        file.note(lines[end][0], "a line of text below the content")
    return lines[:end]


def starts_with_letters(lines: list[Line]) -> bool:
    """However faulty they are. Otherwise the sizes come first, or the grid does."""
    if len(lines) > 1 and _is_numbers(lines[1]):
        return True
    if len(lines) > 1 and _is_numbers(lines[0]) and is_grid_row(lines[1]):
        return False
    return bool(lines) and not is_grid_row(lines[0])


def is_grid_row(line: Line, letters: Line | None = None) -> bool:
    text = text_of(unspaced(line))
    if letters:
        return set(text) <= {EMPTY, *(letter.text for letter in letters)}
    return 2 * text.count(EMPTY) >= len(text) or (
        EMPTY in text and text_of(line) == text and text.replace(EMPTY, "").isalpha()
    )


def _is_numbers(line: Line) -> bool:
    return all(word.isdecimal() for word, _, _ in words_of(line))


def _is_letters(line: Line) -> bool:
    return all(len(word) == 1 and word.isalpha() for word, _, _ in words_of(line))
