"""A board's geometry, with sets of cells stored as the bits of an int (a bitboard).

A *mask* is a set of cells, and an *index* is one cell's bit number. A *place* is the mask of one
ship. A *step* is the difference between the indexes of a ship's neighbouring cells.

Each row has one spare bit at its end, so a line of cells can never wrap to the next row. On a 4×3
board, the step is 1 across and 5 down, and the indexes are:

     0  1  2  3  (4)
     5  6  7  8  (9)
    10 11 12 13 (14)

>>> grid = Grid(4, 3)
>>> ship = grid.place(Placement(Cell(1, 1), Direction.ACROSS, 2))
>>> list(bits(ship))
[6, 7]
>>> print(grid.draw(ship))
----
-##-
----
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from random import Random

from webapp.rules.cells import Cell, Direction, Placement


def lowest(mask: int) -> int:
    """Returns the index of a mask's first cell.

    >>> lowest(0b10100)
    2
    """
    return (mask & -mask).bit_length() - 1


def bits(mask: int) -> Iterator[int]:
    """Yields the indexes of a mask's cells, in order."""
    while mask:
        yield lowest(mask)
        mask &= mask - 1


def mask_of(indexes: Iterable[int]) -> int:
    """Returns the mask that has these indexes. This is the inverse of `bits`.

    >>> list(bits(mask_of({4, 2})))
    [2, 4]
    """
    return sum(1 << index for index in indexes)


@lru_cache(maxsize=1024)
def _first_place(size: int, step: int) -> int:
    """Returns the place of a ship that starts at index 0."""
    return mask_of(range(0, size * step, step))


class Grid:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.stride = width + 1  # The number of bits in a row.
        self.across, self.down = 1, self.stride  # The two steps.
        self.everywhere = int(("0" + "1" * width) * height, 2)

    # Cells

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.height and 0 <= cell.col < self.width

    def index(self, cell: Cell) -> int:
        return cell.row * self.stride + cell.col

    def bit(self, cell: Cell) -> int:
        return 1 << cell.row * self.stride + cell.col

    def cell(self, index: int) -> Cell:
        return Cell(*divmod(index, self.stride))

    def cells(self, mask: int) -> list[Cell]:
        return [self.cell(index) for index in bits(mask)]

    def draw(self, *masks: int) -> str:
        """Draws the masks side by side, with `#` for their cells."""

        def row_of(mask: int, row: int) -> str:
            cells = (Cell(row, col) for col in range(self.width))
            return "".join("#" if mask & self.bit(cell) else "-" for cell in cells)

        return "\n".join(
            " ".join(row_of(mask, row) for mask in masks) for row in range(self.height)
        )

    # Places

    def steps(self, size: int) -> tuple[int, ...]:
        """Returns the steps that a ship may lie along. A one-cell ship counts only as across."""
        return (self.across,) if size == 1 else (self.across, self.down)

    def line(self, start: int, size: int, step: int) -> int:
        """Returns the place of a ship that starts at this index."""
        return _first_place(size, step) << start

    def place(self, placement: Placement) -> int:
        step = self.across if placement.direction is Direction.ACROSS else self.down
        return _first_place(placement.size, step) << self.index(placement.start)

    def placement(self, place: int) -> Placement:
        """Converts a place to a placement. This is the inverse of `place`."""
        start, size = lowest(place), place.bit_count()
        across = place >> start == _first_place(size, self.across)
        return Placement(self.cell(start), Direction.ACROSS if across else Direction.DOWN, size)

    def places(self, size: int, free: int) -> list[int]:
        """Returns every place for a ship of this size within the free cells.

        >>> grid = Grid(3, 2)
        >>> print(grid.draw(*grid.places(2, grid.everywhere & ~grid.bit(Cell(0, 0)))))
        -## --- --- -#- --#
        --- ##- -## -#- --#
        """
        return [
            _first_place(size, step) << start
            for step in self.steps(size)
            for start in bits(self.starts(free, size, step))
        ]

    def places_through(self, index: int, size: int, free: int) -> list[int]:
        """Returns the places within the free cells that cover the cell at `index`.

        >>> grid = Grid(3, 2)
        >>> print(grid.draw(*grid.places_through(1, 2, grid.everywhere)))
        -## ##- -#-
        --- --- -#-
        """
        taken = ~free
        return [
            place
            for step in self.steps(size)
            for start in range(index, max(-1, index - size * step), -step)
            if not (place := _first_place(size, step) << start) & taken
        ]

    def random_place(self, size: int, rng: Random) -> int:
        """Picks a place on the empty board uniformly at random, without listing all places."""
        columns = max(0, self.width - size + 1)
        across = columns * self.height
        down = max(0, self.height - size + 1) * self.width
        pick = int(rng.random() * (across + down))
        if pick < across:
            start = pick // columns * self.stride + pick % columns
            return _first_place(size, self.across) << start
        pick -= across
        start = pick // self.width * self.stride + pick % self.width
        return _first_place(size, self.down) << start

    # Many places at once. For one size and step, a mask of start cells represents all the places.

    def starts(self, free: int, size: int, step: int) -> int:
        """Returns the cells where a line of `size` free cells starts.

        >>> grid = Grid(6, 1)
        >>> free = mask_of([0, 1, 2, 3, 5])
        >>> print(grid.draw(free, grid.starts(free, 3, grid.across)))
        ####-# ##----
        """
        for _ in range(size - 1):
            free &= free >> step
        return free

    def starts_through(self, index: int, size: int, step: int) -> int:
        """Returns the starts from which a ship would cover this cell. Use it to filter `starts`.

        >>> grid = Grid(6, 1)
        >>> print(grid.draw(grid.starts_through(3, 3, grid.across)))
        -###--
        """
        return _first_place(size, step) << index >> (size - 1) * step

    def starts_end_to_end(self, mask: int, size: int, step: int) -> int:
        """Returns the starts of ships that begin just after, or end just before, a mask's cell.

        >>> grid = Grid(6, 1)
        >>> print(grid.draw(mask_of([3]), grid.starts_end_to_end(mask_of([3]), 2, grid.across)))
        ---#-- -#--#-
        """
        return mask << step | mask >> size * step

    def covered_from(self, starts: int, size: int, step: int) -> int:
        """Returns the cells that ships at these starts would cover.

        >>> grid = Grid(6, 1)
        >>> print(grid.draw(grid.covered_from(mask_of([0, 4]), 2, grid.across)))
        ##--##
        """
        covered = 0
        for along in range(size):
            covered |= starts << along * step
        return covered

    # Neighbours

    def beside(self, mask: int) -> int:
        """Returns the cells that share a side with a cell of the mask.

        >>> grid = Grid(4, 3)
        >>> cell = grid.bit(Cell(1, 1))
        >>> print(grid.draw(grid.beside(cell), grid.diagonal(cell), grid.around(cell)))
        -#-- #-#- ###-
        #-#- ---- ###-
        -#-- #-#- ###-
        """
        shifted = mask << 1 | mask >> 1 | mask << self.down | mask >> self.down
        return shifted & self.everywhere

    def diagonal(self, mask: int) -> int:
        """Returns the cells that are diagonal neighbours of a cell of the mask."""
        wide = (mask << 1 | mask >> 1) & self.everywhere
        return (wide << self.down | wide >> self.down) & self.everywhere

    def around(self, mask: int) -> int:
        """Returns the mask and every cell that touches it, even at a corner."""
        wide = mask | mask << 1 | mask >> 1
        return (wide | wide << self.down | wide >> self.down) & self.everywhere

    def in_line_with(self, mask: int) -> int:
        """Returns the cells that extend a line of two cells of the mask.

        >>> grid = Grid(6, 1)
        >>> print(grid.draw(mask_of([1, 2, 5]), grid.in_line_with(mask_of([1, 2, 5]))))
        -##--# #--#--
        """
        found = 0
        for step in (self.across, self.down):
            found |= (mask & mask << step) << step | (mask & mask >> step) >> step
        return found & self.everywhere

    def with_margin(self, mask: int) -> int:
        """Returns the mask, grown by one cell to the right and below, even off the board.

        >>> grid = Grid(2, 2)
        >>> grid.with_margin(grid.everywhere).bit_count()
        9
        """
        wide = mask | mask << 1
        return wide | wide << self.down

    # Regions

    @cached_property
    def rim(self) -> int:
        """Returns the cells along the edge of the board.

        >>> grid = Grid(4, 3)
        >>> print(grid.draw(grid.rim))
        ####
        #--#
        ####
        """
        # A mask has no bits above the top row, so that row must be added.
        return self.beside(~self.everywhere) | _first_place(self.width, self.across)

    @cached_property
    def black(self) -> int:
        """Returns the cells that would be black on a chessboard."""
        return sum(self.bit(cell) for cell in self.cells(self.everywhere) if sum(cell) % 2)

    @cached_property
    def halves(self) -> dict[str, int]:
        """Returns the four halves of the board by name. A middle row or column is in both halves.

        >>> grid = Grid(4, 3)
        >>> print(grid.draw(*grid.halves.values()))
        #### ---- ##-- --##
        #### #### ##-- --##
        ---- #### ##-- --##
        """
        rows, columns = (self.height + 1) // 2, (self.width + 1) // 2
        # Multiplying a row by a column copies the row to each cell of the column: a rectangle.
        top = _first_place(self.width, self.across) * _first_place(rows, self.down)
        left = _first_place(columns, self.across) * _first_place(self.height, self.down)
        return {
            "top": top,
            "bottom": top << (self.height - rows) * self.down,
            "left": left,
            "right": left << self.width - columns,
        }
