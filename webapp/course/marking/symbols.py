"""Translates positions into a student's EMPTY, UNKNOWN, HIT and MISS, which may have any values."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase, ascii_uppercase

from webapp.course.marking.generator import LETTERS
from webapp.course.marking.positions import MISSED, STRAY, Position
from webapp.rules.battleship_functions import EMPTY, HIT, MISS, UNKNOWN

DEFAULT_SYMBOLS = {"EMPTY": EMPTY, "UNKNOWN": UNKNOWN, "HIT": HIT, "MISS": MISS}
TO_TARGET_GRID = str.maketrans(
    dict.fromkeys(ascii_lowercase + EMPTY + STRAY, UNKNOWN)
    | dict.fromkeys(ascii_uppercase, HIT)
    | {MISSED: MISS}
)
SPARE_LETTERS, SPARE_STRAYS = "nqruvwyz", "?@%&"


@dataclass(frozen=True)
class Symbols:
    constants: tuple[str, ...] = tuple(DEFAULT_SYMBOLS.values())

    @cached_property
    def _table(self) -> dict[str, str]:
        """Maps our symbols to the student's. A letter or stray that clashes becomes a spare one."""
        taken = {symbol.lower() for symbol in self.constants}
        table = dict(zip(DEFAULT_SYMBOLS.values(), self.constants, strict=True))
        spare = (letter for letter in SPARE_LETTERS if letter not in taken)
        for letter in sorted(taken.intersection(LETTERS)):
            table[letter] = next(spare)
            table[letter.upper()] = table[letter].upper()
        table[STRAY] = next(stray for stray in STRAY + SPARE_STRAYS if stray not in taken)
        return table

    def translate(self, symbol: str) -> str:
        return self._table.get(symbol, symbol)

    def translate_all(self, symbols: str) -> list[str]:
        return list(map(self._table.get, symbols, symbols))

    def fleet_grid(self, position: Position) -> list[list[str]]:
        return [self.translate_all(row.replace(MISSED, EMPTY)) for row in position.rows]

    def target_grid(self, position: Position) -> list[list[str]]:
        return [self.translate_all(row.translate(TO_TARGET_GRID)) for row in position.rows]
