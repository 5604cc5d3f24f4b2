"""A game file's verdict, and the way back from a fleet to a file."""

from dataclasses import dataclass
from string import ascii_lowercase

from webapp.rules.battleship_functions import EMPTY, MAX_GRID_SIZE, validate_fleet_grid
from webapp.rules.cells import Cell, Layout
from webapp.rules.gamefile.decoding import check_is_text, decode
from webapp.rules.gamefile.diagnosis import Diagnosis, ragged_rows
from webapp.rules.gamefile.header import Header, read_header
from webapp.rules.gamefile.lines import Item, Line, Remark, usual_width
from webapp.rules.gamefile.tidying import tidy
from webapp.rules.gamefile.wording import at, counted
from webapp.rules.ruleset import Rules, Ship


@dataclass(frozen=True)
class Report:
    text: str  # As it was given.
    clean_text: str
    rows: list[Line]
    valid: bool
    problems: list[Remark]
    notes: list[Remark]
    # The game, unless something other than the grid's shape or size is wrong.
    game: tuple[Rules, Layout] | None

    @property
    def verdict(self) -> str:
        if not self.valid:
            return "invalid"
        return "valid after tidying" if self.notes else "valid"


def check_file(content: str | bytes, *, strict: bool = False) -> Report:
    """Raises UnreadableError. With `strict`, anything that had to be tidied is a problem.

    >>> check_file("a\\n2\\naa\\n..\\n").verdict
    'valid'
    >>> check_file("a\\n2\\na.\\n.a\\n").problems[0].message
    'ship a is not in one straight line; its cells must run unbroken across or down'
    """
    text, encoding = decode(content) if isinstance(content, bytes) else (content, None)
    check_is_text(text)
    file = tidy(text)
    if encoding:
        file.note(Item("", 1, 1), f"saved as {encoding}, not UTF-8")
    header = read_header(file)
    rows = file.rows
    framing = [*header.problems, *ragged_rows(rows)]
    if not rows and file.sizes:
        framing.append(Remark(file.sizes[0].line + 1, 1, "the grid is missing"))
    shape = _shape_problems(rows)

    grid = [[cell.text for cell in row] for row in rows]
    sizes = [size or 0 for size in header.sizes.values()]
    holds_fleet = not framing and validate_fleet_grid(grid, list(header.sizes), sizes)
    problems = framing + shape + (Diagnosis(rows, header).problems if rows else [])

    notes = sorted(file.notes.values())
    valid = holds_fleet and not shape and not (strict and notes)
    if strict:
        problems += [note._replace(message=f"needs tidying: {note.message}") for note in notes]
        notes = []
    game = _game(grid, header) if holds_fleet else None
    return Report(text, file.text, rows, valid, sorted(problems), notes, game)


def _shape_problems(rows: list[Line]) -> list[Remark]:
    height, width = len(rows), usual_width(rows)
    faults = []
    if height != width:
        faults.append("must be square")
    if max(height, width) > MAX_GRID_SIZE:
        faults.append(f"can be at most {MAX_GRID_SIZE} by {MAX_GRID_SIZE}")
    if not faults:
        return []
    shape = f"{counted(height, 'row')} of {counted(width, 'cell')}"
    return [at(rows[0][0], f"the grid has {shape}, but it {' and '.join(faults)}")]


def _game(grid: list[list[str]], header: Header) -> tuple[Rules, Layout]:
    ships = tuple(Ship(letter, size or 0) for letter, size in header.sizes.items())
    rules = Rules(len(grid[0]), len(grid), ships)
    places = dict.fromkeys(header.sizes, 0)
    for row, symbols in enumerate(grid):
        for col, symbol in enumerate(symbols):
            if symbol != EMPTY:
                places[symbol] |= rules.grid.bit(Cell(row, col))
    return rules, tuple(map(rules.grid.placement, places.values()))


def draw(rules: Rules, layout: Layout, symbols: str, water: str) -> str:
    """The board as lines of text, with one symbol for each ship."""
    rows = [[water] * rules.width for _ in range(rules.height)]
    for symbol, placement in zip(symbols, layout, strict=False):
        for row, col in placement.cells:
            rows[row][col] = symbol
    return "".join("".join(row) + "\n" for row in rows)


def format_file(rules: Rules, layout: Layout) -> str:
    letters = ascii_lowercase[: len(layout)]
    head = f"{' '.join(letters)}\n{' '.join(map(str, rules.sizes))}\n"
    return head + draw(rules, layout, letters, EMPTY)
