"""Step 5: checks that the grid holds the declared ships, and gives one message for each mistake."""

from collections import defaultdict
from collections.abc import Sequence
from string import ascii_letters

from webapp.rules.battleship_functions import EMPTY, MAX_GRID_SIZE
from webapp.rules.gamefile.header import LETTERS, Header
from webapp.rules.gamefile.lines import Line, Remark, Spot, usual_width
from webapp.rules.gamefile.row_errors import MAX_SIMILAR, MAX_STRAYS, RaggedRows, is_run, row_fixes
from webapp.rules.ruleset import MAX_LETTERED_SIDE
from webapp.rules.wording import counted, quoted

MAX_MARKED = MAX_LETTERED_SIDE**2  # Larger grids are not drawn, and marks would take megabytes.


class GridCheck:
    """Each pass reports one kind of mistake, and removes it from `broken` and `unknown`."""

    def __init__(self, lines: list[Line], header: Header) -> None:
        self.lines, self.rows, self.header = lines, [line.text for line in lines], header
        self.height, self.width = len(lines), usual_width(self.rows)
        self.problems: list[Remark] = []
        self.unknown: dict[str, list[Spot]] = defaultdict(list)  # Neither ships nor water.
        foreign = set("".join(self.rows)).difference(EMPTY, ascii_letters)
        mixed = foreign if len(foreign) > MAX_SIMILAR else set()
        for row, symbols in enumerate(self.rows):
            for col, symbol in enumerate(symbols):
                self.unknown["" if symbol in mixed else symbol].append((row, col))
        if cells := self.unknown.pop("", None):
            self._fault(cells, f"the grid has {len(mixed):,} symbols that are not ships or water")
        self.has_dots = bool(self.unknown.pop(EMPTY, None))
        self.sizes = {s: size for s, size in header.sizes.items() if s not in header.unchecked}
        self.ships = {ship: self.unknown.pop(ship, []) for ship in self.sizes}
        for symbol in header.unchecked:
            self.unknown.pop(symbol, None)
        self._capitals()
        self._unnamed_ships()
        self.broken = [s for s, cells in self.ships.items() if not is_run(cells, self.sizes[s])]
        self.all_whole = not self.broken
        self.broken_by_row = self._broken_by_a_row()
        self.broken = [ship for ship in self.broken if ship not in self.broken_by_row]
        self._ragged_rows()
        self._mistyped_cells()
        self.unknown = {symbol: cells for symbol, cells in self.unknown.items() if cells}
        self._absent_ships()
        self._unknown_symbols()
        for ship in self.broken:
            self._broken_ship(ship)

    def _fault(self, cells: Sequence[Spot], message: str) -> None:
        self.problems.append(self.lines[cells[0][0]].at(cells[0][1], message, cells[:MAX_MARKED]))

    def _faults(self, cells: list[Spot], message: str) -> None:
        for group in [[cell] for cell in cells] if self.has_dots and _are_apart(cells) else [cells]:
            self._fault(group, message if is_run(group) else f"{message} ({len(group):,} cells)")

    def _capitals(self) -> None:
        capitals = []
        for ship, cells in self.ships.items():
            is_short = len(cells) < (self.sizes[ship] or 1)
            if is_short and (found := self.unknown.pop(ship.upper(), [])):
                cells[:] = sorted(cells + found)
                capitals += [] if ship.upper() in self.header.letters else found
        if capitals:
            self._faults(sorted(capitals), "the file mixes capitals and lower case; use lower case")

    def _unnamed_ships(self) -> None:
        """Gives each size that has no letter to an undeclared letter with that many cells."""
        unnamed = list(self.header.unnamed)
        for symbol in [symbol for symbol in self.unknown if symbol.isalpha()] if unnamed else ():
            size = len(self.unknown[symbol]) if len(self.unknown[symbol]) in unnamed else None
            if size in unnamed:
                unnamed.remove(size)
                self.ships[symbol], self.sizes[symbol] = self.unknown.pop(symbol), size

    def _broken_by_a_row(self) -> list[str]:
        """Returns the broken ships that one missing or repeated row would explain."""
        short, rows = self.height == self.width - 1, self.rows
        if not self.broken or abs(self.height - self.width) != 1 or self.width > MAX_GRID_SIZE:
            return []
        twice = [row for row in range(1, self.height) if rows[row] == rows[row - 1]]
        sized = [(ship, self.ships[ship], size) for ship, size in self.sizes.items() if size]
        fleets = (
            [ship for ship, cells, size in sized if row_fixes(cells, size, row, by_adding=short)]
            for row in (range(self.width) if short else twice)
        )
        fixed: list[str] = max(fleets, key=len, default=[])
        fit = sum(size for _, cells, size in sized if not cells) <= self.width
        return [ship for ship in self.broken if ship in fixed and fit]

    def _ragged_rows(self) -> None:
        ragged = RaggedRows(self.rows, self.width)
        typos = [cells for cells in self.unknown.values() if len(cells) == 1][:MAX_STRAYS]

        def is_explained(ship: str) -> bool:
            """One of the ship's cells may also be mistyped. That has a message of its own."""
            cells, size = self.ships[ship], self.sizes[ship] or len(self.ships[ship])
            extras = [[], *typos] if 1 < len(cells) < size else [[]]
            return any(ragged.explains(sorted(cells + extra), size, ship) for extra in extras)

        self.broken = [ship for ship in self.broken if not is_explained(ship)]
        for cells in self.unknown.values():
            cells[:MAX_STRAYS] = [c for c in cells[:MAX_STRAYS] if not ragged.explains([c], 0)]
        rows, wide = list(ragged.lacking), f"but the grid is {counted(self.width, 'cell')} wide"
        if len(rows) > MAX_SIMILAR:
            rows, wide = rows[:1], f"{wide}; {len(rows) - 1:,} more rows differ too"
        for row in rows:
            length = len(self.rows[row])
            ship, col = ragged.gaps.get(row, ("", ragged.surplus.get(row, min(self.width, length))))
            lacks = f"; ship {ship} seems to be missing a cell here" if ship else ""
            message = f"this row has {counted(length, 'cell')}, {wide}{lacks}"
            self.problems.append(self.lines[row].at(min(col, length - 1), message, [(row, col)]))

    def _mistyped_cells(self) -> None:
        """Reports a wrong symbol in a ship once, not as both a missing cell and an extra cell."""
        over = [ship for ship in self.broken if len(self.ships[ship]) - 1 == self.sizes[ship]]
        spare = {cells[0]: s for s in over for cells in _strays(self.ships[s], self.sizes[s])}
        lone = {c: s for s, cells in self.unknown.items() if _are_apart(cells) for c in cells}
        for ship in [s for s in self.broken if len(self.ships[s]) + 1 == self.sizes[s]]:
            cells = self.ships[ship]
            near = [(r + d, c + e) for r, c in cells for d, e in ((0, 1), (1, 0), (0, -1), (-1, 0))]
            for cell in near or spare:
                symbol = lone.get(cell) or spare.get(cell, "")
                if (cell in lone or symbol in self.broken) and is_run(sorted([*cells, cell])):
                    if lone.pop(cell, None):
                        self.unknown[symbol].remove(cell)
                    self.broken = [other for other in self.broken if other not in (ship, symbol)]
                    needs = f"but ship {ship} needs it to be {ship}"
                    self._fault([cell], f"this cell is {quoted(symbol)}, {needs}")
                    break

    def _absent_ships(self) -> None:
        declared = self.header.declared
        absent = [ship for ship in self.broken if ship in declared and not self.ships[ship]]
        self.broken = [ship for ship in self.broken if self.ships[ship]]
        if len(absent) > 1 and not self.unknown and not any(self.ships.values()):
            self.problems.append(self.lines[0].at(0, "none of the ships is on the grid"))
            return
        for ship in absent:
            line, column, _ = declared[ship]
            same_size = (s for s, cells in self.unknown.items() if len(cells) == self.sizes[ship])
            if used := next(same_size, None):
                message = f"the grid has {quoted(used)} here, but line {line} declares ship {ship}"
                self._fault(self.unknown.pop(used), f"{message}; use the same letter in both")
            else:
                message = f"ship {ship} is declared but is not on the grid"
                self.problems.append(Remark(line, column, message))

    def _unknown_symbols(self) -> None:
        for symbol, cells in self.unknown.items():
            fault = f"{quoted(symbol)} is neither a ship's letter nor . for water"
            if symbol in "\u2013\u2014":
                fault = f"{quoted(symbol)} may stand for any number of dashes; use . for water"
            elif not self.has_dots and len(cells) > max(1, *map(len, self.ships.values()), 0):
                fault = f"the water seems to be drawn as {quoted(symbol)}; use . for all of it"
            elif symbol == "-":
                fault = "the grid mixes - and . so - may not be water; use . for all of it"
            elif symbol in LETTERS:
                fault = f"{quoted(symbol)} is on the grid but is not a declared ship"
            self._faults(cells, fault)

    def _broken_ship(self, ship: str) -> None:
        cells, size = self.ships[ship], self.sizes[ship]
        has = f"has {counted(len(cells), 'cell')}, but line {self.header.size_line} says {size}"
        if size in (None, len(cells)):
            in_line = any(len(set(axis)) == 1 for axis in zip(*cells, strict=True))
            fault = "has a gap" if in_line else "is not in one straight line"
            has = f"{fault}; its cells must run unbroken across or down"
        elif len(strays := _strays(cells, size)) == 1:
            (cells,) = strays
            places = (self.lines[row].at(col, "") for row, col in cells)
            listed = " and ".join(f"line {place.line}, column {place.column}" for place in places)
            has += f"; the stray {'ones are' if cells[1:] else 'one is'} at {listed}"
        self._fault(cells, f"ship {ship} {has}")


def _are_apart(cells: list[Spot]) -> bool:
    """Checks if the cells are separate typos. A line of cells, or many cells, is one mistake."""
    return len(cells) < 2 or (len(cells) <= MAX_STRAYS and not is_run(cells))


def _strays(cells: list[Spot], size: int | None) -> list[list[Spot]]:
    """Returns the extra cells of a ship that has a few too many, once for each way it could lie."""
    if not size or not size < len(cells) <= size + MAX_STRAYS:
        return []
    orders = (cells, sorted(cells, key=lambda cell: cell[::-1]))
    runs = {tuple(order[n : n + size]) for order in orders for n in range(len(cells) - size + 1)}
    return [[cell for cell in cells if cell not in run] for run in sorted(runs) if is_run([*run])]
