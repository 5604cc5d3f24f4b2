"""Finds the broken ships that a mistake in a row explains, so that the mistake is reported once."""

from itertools import islice

from webapp.rules.gamefile.lines import Spot

MAX_STRAYS = 4
MAX_SIMILAR = 26  # Above this, rows of the wrong length or unknown symbols are one problem.


def is_run(cells: list[Spot], size: int | None = None) -> bool:
    """Checks if these sorted cells form one straight line with no gap, of `size` if it is given."""
    if not cells or size not in (None, len(cells)):
        return False
    (top, left), (bottom, right) = cells[0], cells[-1]
    straight = top == bottom or all(col == left for _, col in cells)
    return straight and bottom - top + right - left + 1 == len(cells)


class RaggedRows:
    """The rows of the wrong length. Each missing or extra cell can explain only one broken ship."""

    def __init__(self, rows: list[str], width: int) -> None:
        # For each row, how many cells are missing. The number is negative if the row is too long.
        self.lacking = {n: width - len(row) for n, row in enumerate(rows) if len(row) != width}
        self._width, self.unspent = width, dict(self.lacking)
        self.surplus: dict[int, int] = {}  # For each row, the column of its extra cell, if known.
        self.gaps: dict[int, tuple[str, int]] = {}  # For each row, a ship and the column it lacks.

    def explains(self, cells: list[Spot], size: int, ship: str = "") -> bool:
        """Checks if these cells could be a whole ship once the rows' lengths are corrected."""
        if not 0 < len(self.lacking) <= MAX_SIMILAR or len(cells) > size + MAX_STRAYS:
            return False
        columns: dict[int, list[int]] = {}
        for row, col in cells:
            columns.setdefault(row, []).append(col)
        full_length = [row for row in columns if row not in self.lacking]
        usable = {*columns, *(row for row, cells in self.unspent.items() if cells > 0)}
        for row in full_length[:1] or islice(columns or self.lacking, MAX_STRAYS):
            tops = range(row - size + 1, row + 1)
            down = filter(usable.issuperset, (range(top, top + size) for top in tops))
            ways = (range(row, row + 1), *down)
            if any(self._could_fill(rows, size, columns, ship) for rows in ways):
                return True
        return False

    def _could_fill(self, rows: range, size: int, columns: dict[int, list[int]], ship: str) -> bool:
        each, lost = size // len(rows), {}
        for row in (*rows, *columns):
            lost[row] = each * (row in rows) - len(columns.get(row, ()))
            unspent = self.unspent.get(row, 0)
            if not min(0, unspent) <= lost[row] <= max(0, unspent):
                return False
        crossed = [row for row in rows if each and row in columns]
        edges = [_left_edges(columns[row], each, self.lacking.get(row, 0)) for row in crossed]
        starts = set(edges[0]).intersection(*edges) if edges else {self._width - 1}
        if not starts:
            return False
        for row in (row for row in lost if lost[row] > 0):
            beside = columns[row][-1] + 1 if row in columns else max(starts)
            self.gaps[row] = ship, min(beside, self._width - 1)
        self.unspent |= {row: self.unspent[row] - lost[row] for row in lost if lost[row]}
        self.surplus |= {row: columns[row][-1] for row in lost if lost[row] < 0}
        return True


def _left_edges(have: list[int], wanted: int, lacking: int) -> range:
    """Returns the columns where a line of `wanted` cells, now in columns `have`, could start."""
    if lacking >= 0:  # A missing cell moves the later cells to the left, and leaves no gap.
        unbroken = have[-1] - have[0] < len(have)
        return range(have[-1] + 1 - wanted, have[0] + lacking + 1) if unbroken else range(0)
    span = min(last - first for first, last in zip(have, have[wanted - 1 :], strict=False))
    return range(have[0] + lacking, have[-1] + 2 - wanted) if span < wanted - lacking else range(0)


def row_fixes(cells: list[Spot], size: int, row: int, *, by_adding: bool) -> bool:
    """Checks if the ship would be whole after adding a row here, or after removing this row."""
    if not by_adding:
        return is_run([(r - (r > row), c) for r, c in cells if r != row], size)
    moved = [(r + (r >= row), c) for r, c in cells]
    return not cells or is_run(moved, size) or is_run(sorted([*moved, (row, cells[0][1])]), size)
