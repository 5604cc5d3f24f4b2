"""A board's geometry, with sets of cells as the bits of an int.

Each row has one spare bit at its end, so a run of cells can never wrap to the next row.
"""

from collections.abc import Iterator
from functools import lru_cache

from webapp.rules.cells import Cell, Direction, Placement


def lowest(mask: int) -> int:
    """The number of the first bit that is set."""
    return (mask & -mask).bit_length() - 1


def bits(mask: int) -> Iterator[int]:
    while mask:
        yield lowest(mask)
        mask &= mask - 1


@lru_cache(maxsize=1024)
def run(size: int, step: int) -> int:
    """The mask of a ship that starts at bit 0."""
    return sum(1 << (step * along) for along in range(size))


def starts(free: int, size: int, step: int) -> int:
    """The cells from which `size` cells in a line are all free."""
    for _ in range(size - 1):
        free &= free >> step
    return free


class Grid:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.stride = width + 1
        self.everywhere = int(("0" + "1" * width) * height, 2)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.height and 0 <= cell.col < self.width

    def index(self, cell: Cell) -> int:
        return cell.row * self.stride + cell.col

    def bit(self, cell: Cell) -> int:
        return 1 << self.index(cell)

    def cell(self, index: int) -> Cell:
        return Cell(*divmod(index, self.stride))

    def cells(self, mask: int) -> list[Cell]:
        return [self.cell(index) for index in bits(mask)]

    def steps(self, size: int) -> tuple[int, ...]:
        """From one cell of a ship to the next, across and down. One cell has no direction."""
        return (1,) if size == 1 else (1, self.stride)

    def place(self, placement: Placement) -> int:
        step = 1 if placement.direction is Direction.ACROSS else self.stride
        return run(placement.size, step) << self.index(placement.start)

    def placement(self, place: int) -> Placement:
        start, size = lowest(place), place.bit_count()
        across = place >> start == run(size, 1)
        return Placement(self.cell(start), Direction.ACROSS if across else Direction.DOWN, size)

    def places(self, size: int, free: int) -> list[int]:
        """Every place for a ship of this size within the free cells."""
        return [
            run(size, step) << start
            for step in self.steps(size)
            for start in bits(starts(free, size, step))
        ]

    def places_through(self, index: int, size: int, free: int) -> list[int]:
        """Those of `places` that cover one cell."""
        taken = ~free
        return [
            place
            for step in self.steps(size)
            for start in range(index, max(-1, index - size * step), -step)
            if not (place := run(size, step) << start) & taken
        ]

    def beside(self, mask: int) -> int:
        """The cells that share a side with the mask's."""
        shifted = mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride
        return shifted & self.everywhere

    def diagonal(self, mask: int) -> int:
        wide = (mask << 1 | mask >> 1) & self.everywhere
        return (wide << self.stride | wide >> self.stride) & self.everywhere

    def around(self, mask: int) -> int:
        """The mask and every cell that touches it, even at a corner."""
        wide = mask | mask << 1 | mask >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.everywhere
