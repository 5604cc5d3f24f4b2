"""What is wrong with the two lines that declare the ships."""

from dataclasses import dataclass, field
from string import ascii_lowercase

from webapp.rules.battleship_functions import MAX_SHIP_SIZE, MIN_SHIP_SIZE
from webapp.rules.gamefile.lines import Item, Line, Remark, Tidied
from webapp.rules.gamefile.wording import at, counted, quoted

LETTERS = frozenset(ascii_lowercase)


@dataclass
class Header:
    """As much as could be understood, so that the grid can be checked in spite of a fault."""

    problems: list[Remark] = field(default_factory=list)
    sizes: dict[str, int | None] = field(default_factory=dict)  # None: the size is in doubt.
    size_line: int = 2
    where: dict[str, Item] = field(default_factory=dict)
    # Symbols already reported, whose cells are not to be judged.
    excused: set[str] = field(default_factory=set)
    # How many undeclared letters in the grid, and declared ones absent from it, the
    # problems above already account for.
    unnamed: int = 0
    unsized: int = 0


def read_header(file: Tidied) -> Header:
    header = Header()
    letters, sizes = file.letters, file.sizes
    has_sizes = any(size.text.isdecimal() for size in sizes)
    is_prose = not has_sizes and all(len(word.text) > 1 for word in letters) and bool(sizes)
    if not letters or is_prose:
        first = letters or sizes or (file.rows[0] if file.rows else [Item("", 1, 1)])
        missing = "the ships' letters" + ("" if has_sizes else ", then a line of their sizes")
        header.problems.append(at(first[0], f"the file must start with a line of {missing}"))
        header.unnamed = len(LETTERS)
        return header
    if sizes and _all_numbers(letters) and not has_sizes:
        header.problems.append(at(letters[0], "the letters must come first, then the sizes"))
        letters, sizes = sizes, letters
    if len(letters) == 1 and len(sizes) > 1:
        letters = _spaced_out(letters[0], len(sizes), "letters", header)
    if len(sizes) == 1 and len(letters) > 1:
        sizes = _spaced_out(sizes[0], len(letters), "sizes", header)
    if max(len(letters), len(sizes)) > len(LETTERS):
        header.problems.append(at(letters[0], "there can be at most 26 ships, one for each letter"))
        header.unnamed = len(LETTERS)
        return header

    values = [_read_size(size, header) for size in sizes]
    if not sizes:
        where = file.rows[0][0] if file.rows else Item("", letters[0].line + 1, 1)
        header.problems.append(at(where, "the line of ship sizes, such as 3 2, is missing"))
    else:
        header.size_line = sizes[0].line
    if len(sizes) != len(letters):
        values = [None] * len(letters)
        if sizes:
            _report_mismatch(letters, sizes, header)
    for letter, size in zip(letters, values, strict=True):
        _declare(letter, size, header)
    if capitals := [letter for name, letter in header.where.items() if letter.text != name]:
        spelled = " ".join(letter.text for letter in capitals)
        message = f"ships' letters must be lower case: write {spelled.lower()}, not {spelled}"
        header.problems.append(at(capitals[0], message))
    return header


def _all_numbers(line: Line) -> bool:
    return all(item.text.isdecimal() for item in line)


def _spaced_out(word: Item, count: int, what: str, header: Header) -> Line:
    if len(word.text) != count:
        return [word]
    header.problems.append(at(word, f"put a space between the {what}: {' '.join(word.text)}"))
    return [Item(text, word.line, word.column + step) for step, text in enumerate(word.text)]


def _read_size(size: Item, header: Header) -> int | None:
    is_number = size.text.isascii() and size.text.isdecimal() and len(size.text) < 10
    if is_number and MIN_SHIP_SIZE <= int(size.text) <= MAX_SHIP_SIZE:
        return int(size.text)
    message = f"a size must be a whole number from 1 to {MAX_SHIP_SIZE}, not {quoted(size.text)}"
    header.problems.append(at(size, message))
    return None


def _report_mismatch(letters: Line, sizes: Line, header: Header) -> None:
    header.unnamed += max(0, len(sizes) - len(letters))
    header.unsized += max(0, len(letters) - len(sizes))
    extra = max(letters, sizes, key=len)[min(len(letters), len(sizes))]
    message = (
        f"line {letters[0].line} has {counted(len(letters), 'letter')}, "
        f"but line {sizes[0].line} has {counted(len(sizes), 'size')}"
    )
    header.problems.append(at(extra, message))


def _declare(letter: Item, size: int | None, header: Header) -> None:
    name = letter.text.lower()
    if name not in LETTERS:
        message = f"a ship's name must be one letter from a to z, not {quoted(letter.text)}"
        header.excused.add(letter.text)
    elif name in header.sizes:
        message = f"the letter {name} is used for two ships; give each its own"
        header.excused |= {name, letter.text}
    else:
        header.sizes[name], header.where[name] = size, letter
        return
    header.unnamed += 1
    header.problems.append(at(letter, message))
