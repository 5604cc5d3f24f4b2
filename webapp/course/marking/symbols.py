"""A submission has its own EMPTY, UNKNOWN, HIT and MISS, since the handout gives no values."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase, ascii_uppercase

from webapp.course.marking.generator import LETTERS
from webapp.course.marking.positions import MISSED, STRAY, Position
from webapp.rules.battleship_functions import EMPTY, HIT, MISS, UNKNOWN

OURS = {"EMPTY": EMPTY, "UNKNOWN": UNKNOWN, "HIT": HIT, "MISS": MISS}
AS_SEEN = str.maketrans(
    dict.fromkeys(ascii_lowercase + EMPTY + STRAY, UNKNOWN)
    | dict.fromkeys(ascii_uppercase, HIT)
    | {MISSED: MISS}
)
SPARE_LETTERS, SPARE_STRAYS = "nqruvwyz", "?@%&"


@dataclass(frozen=True)
class Symbols:
    theirs: tuple[str, ...] = tuple(OURS.values())

    @cached_property
    def _table(self) -> dict[str, str]:
        """A letter or a stray that they use for something else gives way to a spare one."""
        taken = {symbol.lower() for symbol in self.theirs}
        table = dict(zip(OURS.values(), self.theirs, strict=True))
        spare = (letter for letter in SPARE_LETTERS if letter not in taken)
        for letter in sorted(taken.intersection(LETTERS)):
            table[letter] = next(spare)
            table[letter.upper()] = table[letter].upper()
        table[STRAY] = next(stray for stray in STRAY + SPARE_STRAYS if stray not in taken)
        return table

    def spell(self, symbol: str) -> str:
        return self._table.get(symbol, symbol)

    def each(self, symbols: str) -> list[str]:
        return list(map(self._table.get, symbols, symbols))

    def fleet_grid(self, position: Position) -> list[list[str]]:
        return [self.each(row.replace(MISSED, EMPTY)) for row in position.rows]

    def target_grid(self, position: Position) -> list[list[str]]:
        return [self.each(row.translate(AS_SEEN)) for row in position.rows]
