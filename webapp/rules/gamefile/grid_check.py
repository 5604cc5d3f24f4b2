"""Step 5: checks that the grid holds the declared ships, and gives one message for each mistake."""

from collections import defaultdict
from collections.abc import Sequence
from string import ascii_letters

from webapp.rules.battleship_functions import EMPTY, MAX_GRID_SIZE
from webapp.rules.gamefile.header import LETTERS, Header
from webapp.rules.gamefile.lines import Line, Remark, Spot, both, counted_cells, usual_width
from webapp.rules.gamefile.row_errors import MAX_SIMILAR, MAX_STRAYS, RaggedRows, is_run, row_fixes
from webapp.rules.messages import Message, Plural, listing, quoted
from webapp.rules.ruleset import MAX_LETTERED_SIDE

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
            self._fault(
                cells,
                Plural(
                    "the grid has {count} symbol that is not a ship or water",
                    "the grid has {count} symbols that are not ships or water",
                    count=len(mixed),
                ),
            )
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

    def _fault(self, cells: Sequence[Spot], message: Message) -> None:
        self.problems.append(self.lines[cells[0][0]].at(cells[0][1], message, cells[:MAX_MARKED]))

    def _faults(self, cells: list[Spot], message: Message) -> None:
        for group in [[cell] for cell in cells] if self.has_dots and _are_apart(cells) else [cells]:
            spread = Message(
                "{problem} ({cells})", problem=message, cells=counted_cells(len(group))
            )
            self._fault(group, message if is_run(group) else spread)

    def _capitals(self) -> None:
        capitals = []
        for ship, cells in self.ships.items():
            is_short = len(cells) < (self.sizes[ship] or 1)
            if is_short and (found := self.unknown.pop(ship.upper(), [])):
                cells[:] = sorted(cells + found)
                capitals += [] if ship.upper() in self.header.letters else found
        if capitals:
            self._faults(
                sorted(capitals), Message("the file mixes capitals and lower case; use lower case")
            )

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
        rows = list(ragged.lacking)
        others = len(rows) - 1 if len(rows) > MAX_SIMILAR else 0
        for row in rows[:1] if others else rows:
            length = len(self.rows[row])
            ship, col = ragged.gaps.get(row, ("", ragged.surplus.get(row, min(self.width, length))))
            message = _wrong_length(length, self.width, others, ship)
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
                    message = Message(
                        "this cell is {symbol}, but ship {ship} needs it to be {ship}",
                        symbol=quoted(symbol),
                        ship=ship,
                    )
                    self._fault([cell], message)
                    break

    def _absent_ships(self) -> None:
        declared = self.header.declared
        absent = [ship for ship in self.broken if ship in declared and not self.ships[ship]]
        self.broken = [ship for ship in self.broken if self.ships[ship]]
        if len(absent) > 1 and not self.unknown and not any(self.ships.values()):
            self.problems.append(self.lines[0].at(0, Message("none of the ships is on the grid")))
            return
        for ship in absent:
            line, column, _ = declared[ship]
            same_size = (s for s, cells in self.unknown.items() if len(cells) == self.sizes[ship])
            if used := next(same_size, None):
                message = Message(
                    "the grid has {symbol} here, but line {line} declares ship {ship}; "
                    "use the same letter in both",
                    symbol=quoted(used),
                    line=line,
                    ship=ship,
                )
                self._fault(self.unknown.pop(used), message)
            else:
                message = Message("ship {ship} is declared but is not on the grid", ship=ship)
                self.problems.append(Remark(line, column, message))

    def _unknown_symbols(self) -> None:
        for symbol, cells in self.unknown.items():
            shown = quoted(symbol)
            fault = Message("{symbol} is neither a ship's letter nor . for water", symbol=shown)
            if symbol in "\u2013\u2014":
                fault = Message(
                    "{symbol} may stand for any number of dashes; use . for water", symbol=shown
                )
            elif not self.has_dots and len(cells) > max(1, *map(len, self.ships.values()), 0):
                fault = Message(
                    "the water seems to be drawn as {symbol}; use . for all of it", symbol=shown
                )
            elif symbol == "-":
                fault = Message("the grid mixes - and . so - may not be water; use . for all of it")
            elif symbol in LETTERS:
                fault = Message("{symbol} is on the grid but is not a declared ship", symbol=shown)
            self._faults(cells, fault)

    def _broken_ship(self, ship: str) -> None:
        cells, size = self.ships[ship], self.sizes[ship]
        if size is None or size == len(cells):
            self._fault(cells, _wrong_shape(ship, cells))
            return
        message: Message = Plural(
            "ship {ship} has {count} cell, but line {line} says {size}",
            "ship {ship} has {count} cells, but line {line} says {size}",
            count=len(cells),
            ship=ship,
            line=self.header.size_line,
            size=size,
        )
        if len(strays := _strays(cells, size)) == 1:
            (cells,) = strays
            message = both(message, self._where_strays_are(cells))
        self._fault(cells, message)

    def _where_strays_are(self, cells: list[Spot]) -> Message:
        places = listing(
            Message(
                "line {line}, column {column}",
                line=self.lines[row].number,
                column=self.lines[row].column_of(col),
            )
            for row, col in cells
        )
        if len(cells) == 1:
            return Message("the stray one is at {place}", place=places)
        return Message("the stray ones are at {places}", places=places)


def _wrong_length(length: int, width: int, other_rows: int, ship: str) -> Message:
    message: Message = Plural(
        "this row has {count} cell, but the grid is {cells} wide",
        "this row has {count} cells, but the grid is {cells} wide",
        count=length,
        cells=counted_cells(width),
    )
    if other_rows:
        more = Plural(
            "{count} more row differs too", "{count} more rows differ too", count=other_rows
        )
        message = both(message, more)
    if ship:
        message = both(message, Message("ship {ship} seems to be missing a cell here", ship=ship))
    return message


def _wrong_shape(ship: str, cells: list[Spot]) -> Message:
    if any(len(set(axis)) == 1 for axis in zip(*cells, strict=True)):
        return Message(
            "ship {ship} has a gap; its cells must run unbroken across or down", ship=ship
        )
    return Message(
        "ship {ship} is not in one straight line; its cells must run unbroken across or down",
        ship=ship,
    )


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
