"""A position is a grid, a declared fleet and a cell: enough to call any of the ten functions."""

from collections.abc import Iterator
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple, Self

from webapp.rules.battleship_functions import EMPTY

RowCol = tuple[int, int]
MISSED = "*"  # Water that has been fired at. A ship's cell that has been hit is a capital.
STRAY = "#"


class Position(NamedTuple):
    rows: tuple[str, ...]
    ships: str
    sizes: tuple[int, ...]
    cell: RowCol = (0, 0)
    char: str = EMPTY  # The character argument of has_ship and is_not_given_char.

    @classmethod
    def parse(cls, fleet: str, picture: str) -> Self:
        """Reads the short notation of the fixed test cases.

        >>> Position.parse("a2 b1", "aa .b")[:3]
        (('aa', '.b'), 'ab', (2, 1))
        """
        ships = fleet.split()
        letters, sizes = "".join(s[0] for s in ships), tuple(int(s[1:]) for s in ships)
        return cls(tuple(picture.split()), letters, sizes)

    @property
    def side(self) -> int:
        return len(self.rows)

    @property
    def fleet(self) -> dict[str, int]:
        return dict(zip(self.ships, self.sizes, strict=True))

    @property
    def text(self) -> str:
        """The position as the text of a game file."""
        return "\n".join([" ".join(self.ships), " ".join(map(str, self.sizes)), *self.rows]) + "\n"

    @property
    def weight(self) -> tuple[int | str, ...]:
        """A sort key that puts simpler positions first."""
        cells = "".join(self.rows)
        marked, fired = len(cells) - cells.count(EMPTY), sum(map(str.isupper, cells))
        distance = abs(self.cell[0]) + abs(self.cell[1])
        return self.side, len(self.ships), marked, sum(self.sizes), fired, distance, self.ships

    def at(self, cell: RowCol) -> str:
        """Returns the cell's symbol, or an empty string if the cell is off the grid."""
        row, col = cell
        return self.rows[row][col] if 0 <= row < self.side and 0 <= col < self.side else ""

    def cells(self, symbols: str | None = None) -> list[RowCol]:
        return [
            (row, col)
            for row, line in enumerate(self.rows)
            for col, symbol in enumerate(line)
            if symbols is None or symbol in symbols
        ]

    def put(self, symbol: str, *cells: RowCol) -> Self:
        rows = list(self.rows)
        for row, col in cells:
            rows[row] = rows[row][:col] + symbol + rows[row][col + 1 :]
        return self._replace(rows=tuple(rows))

    def with_fleet(self, fleet: dict[str, int]) -> Self:
        fleet = {ship: size for ship, size in fleet.items() if size > 0}
        return self._replace(ships="".join(fleet), sizes=tuple(fleet.values()))


def smaller(position: Position) -> list[Position]:
    """Returns the positions that are one step simpler, the simplest first."""
    steps = {each for step in _steps(position) for each in (step, _resized(position, step))}
    simpler = [step for step in steps if step.ships and step.weight < position.weight]
    return sorted(simpler, key=lambda step: (step.weight, step))


def _steps(position: Position) -> Iterator[Position]:
    rows, ships, _, (row, col), char = position
    for r, c in product(range(position.side), repeat=2) if position.side > 1 else ():
        cut = tuple(line[:c] + line[c + 1 :] for line in rows[:r] + rows[r + 1 :])
        yield position._replace(rows=cut, cell=(row - (r < row), col - (c < col)))
    for ship, size in position.fleet.items():
        yield position.put(EMPTY, *position.cells(ship + ship.upper()))
        yield position.with_fleet(position.fleet | {ship: size - 1})
    for cell in position.cells():
        yield position.put(EMPTY, cell)
        yield position.put(position.at(cell).lower(), cell)
    nearer_row, nearer_col = row - (row > 0) + (row < 0), col - (col > 0) + (col < 0)
    for cell in product({0, row, nearer_row}, {0, col, nearer_col}):
        yield position._replace(cell=cell)
    plain = ascii_lowercase[: len(ships)]
    if not set(plain) & set("".join(rows).lower() + char.lower()) - set(ships):
        names = str.maketrans(ships + ships.upper(), plain + plain.upper())
        renamed = tuple(line.translate(names) for line in rows)
        yield position._replace(rows=renamed, ships=plain, char=char.translate(names))


def _resized(before: Position, after: Position) -> Position:
    """Reduces each ship's size by the number of cells that the ship lost."""
    old, new = ("".join(each.rows).lower() for each in (before, after))
    fleet = after.fleet.items()
    return after.with_fleet({s: size - old.count(s) + new.count(s) for s, size in fleet})
