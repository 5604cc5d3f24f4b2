"""A slip in a row also breaks the ships that cross it. This says which breaks it could cause."""

from itertools import islice

from webapp.rules.gamefile.lines import Spot

MOST_STRAYS = 4
MOST_OF_A_KIND = 26  # More ragged rows than this, or more odd symbols, are one problem.


def is_run(cells: list[Spot], size: int | None = None) -> bool:
    """Whether these cells, in reading order, are one straight unbroken line, of any given size."""
    if not cells or size not in (None, len(cells)):
        return False
    (top, left), (bottom, right) = cells[0], cells[-1]
    straight = top == bottom or all(col == left for _, col in cells)
    return straight and bottom - top + right - left + 1 == len(cells)


class RaggedRows:
    """A cell that a row has lost or gained can excuse only one ship, so they are counted off."""

    def __init__(self, rows: list[str], width: int) -> None:
        # By row: the cells that it lacks, or minus those that it has too many.
        self.lacking = {n: width - len(row) for n, row in enumerate(rows) if len(row) != width}
        self.unspent = dict(self.lacking)
        self.surplus: dict[int, int] = {}  # The column of the cell too many, where that is known.

    def excuse(self, cells: list[Spot], size: int) -> bool:
        """Whether these cells could have been a whole ship of this size before the rows slipped."""
        if not 0 < len(self.lacking) <= MOST_OF_A_KIND or len(cells) > size + MOST_STRAYS:
            return False
        columns: dict[int, list[int]] = {}
        for row, col in cells:
            columns.setdefault(row, []).append(col)
        sound = [row for row in columns if row not in self.lacking]
        usable = {*columns, *(row for row, cells in self.unspent.items() if cells > 0)}
        for row in sound[:1] or islice(columns or self.lacking, MOST_STRAYS):
            tops = range(row - size + 1, row + 1)
            down = filter(usable.issuperset, (range(top, top + size) for top in tops))
            if any(self._could_fill(rows, size, columns) for rows in (range(row, row + 1), *down)):
                return True
        return False

    def _could_fill(self, rows: range, size: int, columns: dict[int, list[int]]) -> bool:
        each, lost = size // len(rows), {}
        for row in (*rows, *columns):
            lost[row] = each * (row in rows) - len(columns.get(row, ()))
            if (
                not min(0, self.unspent.get(row, 0))
                <= lost[row]
                <= max(0, self.unspent.get(row, 0))
            ):
                return False
        crossed = [row for row in rows if each and row in columns]
        edges = [_left_edges(columns[row], each, self.lacking.get(row, 0)) for row in crossed]
        if edges and not set(edges[0]).intersection(*edges):
            return False
        self.unspent |= {row: self.unspent[row] - lost[row] for row in lost if lost[row]}
        self.surplus |= {row: columns[row][-1] for row in lost if lost[row] < 0}
        return True


def _left_edges(have: list[int], wanted: int, lacking: int) -> range:
    """Where a run of `wanted` cells may have begun, in a row that now has it in these columns."""
    if lacking >= 0:  # Losing cells moves the rest to the left, and opens no gap.
        unbroken = have[-1] - have[0] < len(have)
        return range(have[-1] + 1 - wanted, have[0] + lacking + 1) if unbroken else range(0)
    span = min(last - first for first, last in zip(have, have[wanted - 1 :], strict=False))
    return range(have[0] + lacking, have[-1] + 2 - wanted) if span < wanted - lacking else range(0)


def is_mended(cells: list[Spot], size: int, row: int, *, by_adding: bool) -> bool:
    """Whether the ship would be whole if a row were added here, or this one taken out."""
    if not by_adding:
        return is_run([(r - (r > row), c) for r, c in cells if r != row], size)
    moved = [(r + (r >= row), c) for r, c in cells]
    return not cells or is_run(moved, size) or is_run(sorted([*moved, (row, cells[0][1])]), size)
