"""Why a grid does not hold its declared ships: one message for each mistake."""

from collections.abc import Iterator

from webapp.rules.battleship_functions import EMPTY
from webapp.rules.cells import Cell, Direction, Placement
from webapp.rules.gamefile.header import LETTERS, Header
from webapp.rules.gamefile.lines import DASH, Line, Remark, usual_width
from webapp.rules.gamefile.wording import MAX_LISTED, at, counted, positions, quoted

MAX_ODD_SYMBOLS = 12
LONG_DASHES = "\u2013\u2014"


def ragged_rows(rows: list[Line]) -> Iterator[Remark]:
    width = usual_width(rows)
    ragged = [row for row in rows if len(row) != width]
    expected = f"but the grid is {counted(width, 'cell')} wide"
    if not any(cell.text == EMPTY for row in rows for cell in row):
        expected += " (water is written as . and not left blank)"
    if len(ragged) > MAX_LISTED:
        message = f"{len(ragged)} rows, of which this is the first, have another length, {expected}"
        yield at(ragged[0][0], message, [cell for row in ragged for cell in row])
        return
    for row in ragged:
        message = f"this row has {counted(len(row), 'cell')}, {expected}"
        yield at(row[min(width, len(row) - 1)], message, row[width:] or row)


class Diagnosis:
    """Explains the odd symbols first, since each may also be the cell that a ship lacks."""

    def __init__(self, rows: list[Line], header: Header) -> None:
        self.rows = rows
        self.header = header
        self.problems: list[Remark] = []
        self.found: dict[str, list[Cell]] = {}
        for row, line in enumerate(rows):
            for col, item in enumerate(line):
                self.found.setdefault(item.text, []).append(Cell(row, col))
        self.found.pop(EMPTY, None)
        self.judged = {ship for ship in header.sizes if ship not in header.excused}
        self._explain_capitals()
        self._excuse_ragged_ships()
        self._explain_slips()
        self._explain_undeclared()
        for ship in header.sizes:
            if ship in self.judged and ship in self.found:
                self._explain_ship(ship)

    def _items(self, cells: list[Cell]) -> Line:
        return [self.rows[row][col] for row, col in sorted(cells)]

    def _report(self, cells: list[Cell], message: str) -> None:
        items = self._items(cells)
        self.problems.append(at(items[0], message, items))

    def _explain_capitals(self) -> None:
        capitals = []
        for ship, declared in self.header.where.items():
            cells = self.found.pop(ship.upper(), [])
            if cells and declared.text == ship:
                capitals += cells
            if cells:
                self.found[ship] = sorted(self.found.get(ship, []) + cells)
        if capitals:
            first = self._items(capitals)[0].text
            self._report(
                capitals,
                f"the file mixes capitals and lower case, so {first} could be ship "
                f"{first.lower()} or something else; write every ship in lower case "
                f"(see {positions(self._items(capitals))})",
            )

    def _excuse_ragged_ships(self) -> None:
        """A row of the wrong length shifts or loses cells, and is reported already."""
        width = usual_width(self.rows)
        ragged = {row for row, line in enumerate(self.rows) if len(line) != width}
        short = any(len(self.rows[row]) < width for row in ragged)
        for ship in list(self.judged):
            cells = self.found.get(ship, [])
            lacking = len(cells) < (self.header.sizes[ship] or 0)
            if (short and lacking) or any(cell.row in ragged for cell in cells):
                self.judged.remove(ship)

    def _explain_slips(self) -> None:
        """One wrong symbol in a ship: both a cell too few there and a cell too many here."""
        for ship, size in self.header.sizes.items():
            cells = self.found.get(ship, [])
            if ship not in self.judged or size is None or len(cells) != size - 1:
                continue
            for symbol, others in self.found.items():
                slip = next(
                    (cell for cell in self._spare(symbol) if _is_run(sorted([*cells, cell]))), None
                )
                if slip is not None and (cells or symbol in self.header.sizes):
                    others.remove(slip)
                    self.found[ship] = sorted([*cells, slip])
                    message = (
                        f"this cell is {quoted(symbol)}, but ship {ship} needs it to be {ship}"
                    )
                    self._report([slip], message)
                    break
        self.found = {symbol: cells for symbol, cells in self.found.items() if cells}

    def _spare(self, symbol: str) -> list[Cell]:
        """The cell, if there is just one, that this symbol would be better without."""
        cells = self.found[symbol]
        if symbol not in self.header.sizes:
            return cells if len(cells) == 1 else []
        if symbol not in self.judged or len(cells) - 1 != self.header.sizes[symbol]:
            return []
        return [cell for cell in cells if _is_run([kept for kept in cells if kept != cell])]

    def _explain_undeclared(self) -> None:
        header = self.header
        absent = [ship for ship in header.sizes if ship in self.judged and ship not in self.found]
        odd = [s for s in self.found if s not in header.sizes and s not in header.excused]
        accounted_for = [symbol for symbol in odd if symbol.lower() in LETTERS][: header.unnamed]
        odd = [symbol for symbol in odd if symbol not in accounted_for]
        if not self.found and len(absent) > 1:
            self.problems.append(at(self.rows[0][0], "none of the ships is on the grid"))
            return
        for ship in absent[header.unsized :]:
            declared = header.where[ship]
            twin = next((s for s in odd if len(self.found[s]) == header.sizes[ship]), None)
            if twin is None:
                self.problems.append(
                    at(declared, f"ship {ship} is declared but is not on the grid")
                )
            else:
                odd.remove(twin)
                message = (
                    f"the grid has {quoted(twin)} here, but line {declared.line} "
                    f"declares ship {ship}; use the same letter in both"
                )
                self._report(self.found[twin], message)
        if len(odd) > MAX_ODD_SYMBOLS:
            cells = [cell for symbol in odd for cell in self.found[symbol]]
            self._report(cells, f"the grid has {len(odd)} symbols that are neither ships nor water")
            return
        for symbol in odd:
            cells = self.found[symbol]
            self._report(cells, f"{_odd_symbol(symbol)}; it is at {positions(self._items(cells))}")

    def _explain_ship(self, ship: str) -> None:
        cells, size = self.found[ship], self.header.sizes[ship]
        if size is not None and len(cells) != size:
            message = (
                f"ship {ship} has {counted(len(cells), 'cell')}, "
                f"but line {self.header.size_line} says {size}"
            )
            strays = _strays(cells, size) if len(cells) > size and not _is_run(cells) else []
            if strays:
                which = "one is" if len(strays) == 1 else "ones are"
                message += f"; the stray {which} at {positions(self._items(strays))}"
            self._report(strays or cells, message)
        elif not _is_run(cells):
            in_line = any(len(set(axis)) == 1 for axis in zip(*cells, strict=True))
            fault = "has a gap" if in_line else "is not in one straight line"
            self._report(cells, f"ship {ship} {fault}; its cells must run unbroken across or down")


def _odd_symbol(symbol: str) -> str:
    if symbol == DASH:
        return "the grid mixes - and . so - may not be water; use . for all of it"
    if symbol in LONG_DASHES:
        return f"{quoted(symbol)} may stand for any number of dashes; use . for water"
    if symbol in LETTERS:
        return f"{quoted(symbol)} is on the grid but is not a declared ship"
    return f"{quoted(symbol)} is neither a ship's letter nor . for water"


def _is_run(cells: list[Cell]) -> bool:
    """Whether these cells, in order, are one straight unbroken line."""
    return any(tuple(cells) == Placement(cells[0], way, len(cells)).cells for way in Direction)


def _strays(cells: list[Cell], size: int) -> list[Cell]:
    """What lies outside the one place where the ship is whole, if there is just one."""
    present = set(cells)
    runs = {
        run
        for start in cells
        for way in Direction
        if present.issuperset(run := Placement(start, way, size).cells)
    }
    if len(runs) != 1:
        return []
    return sorted(present.difference(*runs))
