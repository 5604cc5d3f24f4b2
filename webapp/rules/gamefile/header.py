"""Step 4: reads the line of letters and the line of sizes, and gives each ship its size."""

import re
from collections import Counter
from itertools import accumulate, islice
from string import ascii_lowercase
from typing import NamedTuple

from webapp.rules.battleship_functions import MAX_SHIP_SIZE, MIN_SHIP_SIZE
from webapp.rules.gamefile.lines import SEPARATORS, Line, Remark
from webapp.rules.gamefile.parts import Parts
from webapp.rules.messages import Message, Plural, quoted

LETTERS = frozenset(ascii_lowercase)
SIZES = {str(size): size for size in range(MIN_SHIP_SIZE, MAX_SHIP_SIZE + 1)}


class Word(NamedTuple):
    line: int
    column: int
    text: str


class Header:
    """The declared ships. The grid's symbol `counts` help to guess what a faulty header meant."""

    def __init__(self, parts: Parts, counts: Counter[str]) -> None:
        self.problems: list[Remark] = []
        self.sizes: dict[str, int | None] = {}  # A size is None if it is uncertain.
        self.declared: dict[str, Word] = {}  # The ships that must be on the grid.
        self.unnamed: list[int | None] = []  # The sizes that have no valid letter.
        self.unchecked: set[str] = set()  # The symbols whose cells cannot be checked.
        self.counts, self.size_line = counts, parts.sizes.number if parts.sizes else 2
        letters, sizes = _words(parts.letters), _words(parts.sizes)
        self.letters = [word.text for word in letters]
        has_sizes = any(word.text.isdecimal() for word in sizes)
        if not letters or (sizes and not has_sizes and all(word.text[1:] for word in letters)):
            missing = (
                Message("the file must start with a line of the ships' letters")
                if has_sizes
                else Message(
                    "the file must start with a line of the ships' letters, "
                    "then a line of their sizes"
                )
            )
            first = parts.letters or parts.sizes or parts.rows[0]
            self.problems.append(first.at(0, missing))
            self.unnamed = [SIZES.get(word.text) for word in sizes] if has_sizes else [None] * 26
        elif max(len(letters), len(sizes)) > len(LETTERS):
            self._fault(letters[0], Message("there can be at most 26 ships, one for each letter"))
            self.unchecked = {*counts, *ascii_lowercase.upper()}
        else:
            if sizes and letters[0].text.isdecimal() and sizes[0].text.isalpha():
                self._fault(letters[0], Message("the letters must come first, then the sizes"))
                letters, sizes = sizes, letters
            self._read(letters, sizes)

    def _fault(self, word: Word, message: Message) -> None:
        self.problems.append(Remark(word.line, word.column, message))

    def _read(self, letters: list[Word], sizes: list[Word]) -> None:
        values = [SIZES.get(word.text.lstrip("0")) for word in sizes]
        for word in (word for word, value in zip(sizes, values, strict=True) if not value):
            wanted = Message(
                "a size must be a whole number from 1 to {most}, not {text}",
                most=MAX_SHIP_SIZE,
                text=quoted(word.text),
            )
            self._fault(word, wanted)
        paired = _pair_up([word.text.lower() for word in letters], values, self.counts)
        spare = [word for n, word in enumerate(sizes) if n not in paired.values()]
        self.unnamed = [SIZES.get(word.text) for word in spare]
        for n, letter in enumerate(letters):
            self._declare(letter, values[paired[n]] if n in paired else None)
            if n not in paired and sizes:  # Either the size is missing or the letter is extra.
                spare.append(letter)
                self.declared.pop(letter.text, None)
        if not sizes:
            missing = Message("the line of ship sizes, such as 3 2, is missing")
            self.problems.append(Remark(letters[0].line + 1, 1, missing))
        elif spare:
            unequal = Plural(
                "line {line} has {count} letter, but line {other} has {sizes}",
                "line {line} has {count} letters, but line {other} has {sizes}",
                count=len(letters),
                line=letters[0].line,
                other=sizes[0].line,
                sizes=Plural("{count} size", "{count} sizes", count=len(sizes)),
            )
            self._fault(spare[0], unequal)
        if capitals := [word for name, word in self.declared.items() if word.text != name]:
            spelled = " ".join(word.text for word in capitals)
            advice = Message(
                "ships' letters must be lower case: write {right}, not {wrong}",
                right=spelled.lower(),
                wrong=spelled,
            )
            self._fault(capitals[0], advice)

    def _declare(self, letter: Word, size: int | None) -> None:
        name = letter.text.lower()
        if name not in LETTERS:
            wanted = Message(
                "a ship's name must be one letter from a to z, not {text}", text=quoted(letter.text)
            )
            self._fault(letter, wanted)
            self.unchecked.add(letter.text)
            self.unnamed.append(size)
        elif name in self.sizes:
            twice = Message(
                "the letter {letter} is used for two ships; give each its own", letter=name
            )
            self._fault(letter, twice)
            self.unchecked.add(name)
            self.unnamed += [size, self.sizes[name]]
        else:
            self.sizes[name], self.declared[name] = size, letter


def _words(line: Line | None) -> list[Word]:
    found = islice(re.finditer(f"[^{SEPARATORS}]+", line.text if line else ""), len(LETTERS) + 1)
    return [Word(line.number, line.column_of(word.start()), word[0]) for word in found if line]


def _pair_up(letters: list[str], sizes: list[int | None], counts: Counter[str]) -> dict[int, int]:
    """Pairs letters with sizes, by position. The longer line skips what fits the grid worst."""
    spare = len(letters) - len(sizes)
    undeclared = {counts[letter] for letter in LETTERS.difference(letters)}
    # For each number of skipped items: the lowest penalty so far, and the pairs that give it.
    best: list[tuple[int, list[tuple[int, int]]]] = [(0, [])] * (abs(spare) + 1)
    for n in range(min(len(letters), len(sizes))):
        tried = []
        for skips, (faults, pairs) in enumerate(best):
            letter, size = (n + skips, n) if spare > 0 else (n, n + skips)
            off = abs(counts[letters[letter]] - (sizes[size] or 0))
            # A mismatch costs more if the size fits an undeclared letter, or if it is far off.
            penalty = 10 + 5 * (sizes[size] in undeclared) + min(off, 4) if off else 0
            tried.append((faults + penalty, [*pairs, (letter, size)]))
        best = list(accumulate(tried, min))
    return dict(best[-1][1])
