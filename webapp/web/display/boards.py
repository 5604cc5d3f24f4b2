"""What each cell of a grid shows. The board macro turns this into HTML."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product, starmap
from typing import NamedTuple

from markupsafe import Markup

from webapp.play.analysis.hints import Advice
from webapp.play.scenes import Battle
from webapp.rules.cells import ROW_LETTERS, Cell, Layout, Placement, format_cell
from webapp.rules.messages import Message
from webapp.rules.ruleset import Rules
from webapp.rules.search.budget import Budget
from webapp.rules.search.deduction import proven_wrecks
from webapp.rules.shots import Outcome
from webapp.rules.view import View
from webapp.web.display.formats import chance, out_of_100
from webapp.web.display.wording import STATE_WORDS, last_turn
from webapp.web.translating import translate

HEAT_SHADES = 6
OUTLINE_WORK = 100_000

Only = Iterable[Cell] | None


class Hull(NamedTuple):
    """The picture of a ship. The ship's first cell holds it."""

    number: int
    code: str
    size: int
    direction: str
    condition: str  # "afloat", "sunk" or "revealed"


class Square(NamedTuple):
    name: str
    state: str
    says: str  # What a screen reader says after the cell's name. It is already translated.
    looks: str = ""  # CSS classes.
    text: str = ""
    hull: Hull | None = None
    control: str = ""  # For an open cell: "button" or, in a salvo, "checkbox".
    aimed: bool = False
    label: str = ""  # If set, a screen reader says this in place of the name.


def drawn_by(squares: Iterable[Square], macro: Callable[[Square], Markup]) -> Markup:
    """Calls the macro for each square. Most squares are alike in all games, so it uses a cache."""
    return Markup("".join(_draw(square, macro) for square in squares))  # noqa: S704 (from a macro)


@lru_cache(maxsize=8192)
def _draw(square: Square, macro: Callable[[Square], Markup]) -> Markup:
    return macro(square)


@lru_cache(maxsize=64)
def _blank(width: int, height: int, state: str, says: str, control: str) -> Mapping[Cell, Square]:
    cells = starmap(Cell, product(range(height), range(width)))
    return {cell: Square(format_cell(cell), state, says, control=control) for cell in cells}


def _in_words(state: str, ship: str = "") -> str:
    words = translate(STATE_WORDS[state])
    return f"{words}, {translate(ship)}" if ship else words


class Board:
    def __init__(
        self, width: int, height: int, state: str, *, control: str = "", only: Only = None
    ) -> None:
        """With `only`, the board has just those cells, for an update of an existing page."""
        self.row_names: list[str] = list(ROW_LETTERS[:height])
        self.column_names: Sequence[int | str] = range(1, width + 1) if only is None else ()
        self.span = max(width, height)
        blank = _blank(width, height, state, _in_words(state), control)
        self._squares = dict(blank) if only is None else {cell: blank[cell] for cell in only}

    @property
    def rows(self) -> list[tuple[str, list[Square]]]:
        """Returns each row's name and squares."""
        rows: dict[int, list[Square]] = defaultdict(list)
        for cell, square in self._squares.items():
            rows[cell.row].append(square)
        return [(self.row_names[row], squares) for row, squares in rows.items()]

    def __getitem__(self, cell: Cell) -> Square:
        return self._squares[cell]

    def __setitem__(self, cell: Cell, square: Square) -> None:
        self._squares[cell] = square

    def shown(self, cells: Iterable[Cell]) -> Iterable[Cell]:
        return filter(self._squares.__contains__, cells)

    def mark(self, cell: Cell, state: str, says: str = "", looks: str = "", text: str = "") -> None:
        self[cell] = Square(
            self[cell].name, state, translate(says) or _in_words(state), looks, text
        )

    def flag(self, cell: Cell, look: str, says: str = "") -> None:
        square = self[cell]
        says = f"{square.says}, {translate(says)}" if says else square.says
        self[cell] = square._replace(looks=f"{square.looks} {look}", says=says)

    def add_shots(self, view: View) -> None:
        for cell, outcome, ship in view.shots:
            if cell in self._squares:
                named = "" if ship is None else _in_words(outcome, view.rules.ships[ship].name)
                self.mark(cell, outcome, named)

    def add_ship(self, rules: Rules, ship: int, placement: Placement, condition: str) -> None:
        name = rules.ships[ship].name
        for cell in self.shown(placement.cells):
            damaged = self[cell].state in (Outcome.HIT, Outcome.SUNK)
            state = "sunk" if condition == "sunk" else "hit" if damaged else "ship"
            self.mark(cell, state, _in_words(state, name))
            if cell == placement.start:
                hull = Hull(
                    ship, rules.ships[ship].code, placement.size, placement.direction, condition
                )
                self[cell] = self[cell]._replace(hull=hull)

    def add_latest(self, view: View) -> None:
        for cell in self.shown(shot.cell for shot in last_turn(view)):
            self.flag(cell, "latest", Message("latest shot"))

    def add_heat(self, advice: Advice, starred: Iterable[Cell]) -> None:
        self.shade(advice.heat)
        for cell in starred:
            self.flag(cell, "suggested", Message("starred"))

    def aim_at(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            self[cell] = self[cell]._replace(aimed=True)

    def shade(self, heat: Sequence[Sequence[float]]) -> None:
        """Shades each open cell relative to the highest value, and shows its own percentage."""
        best = max(map(max, heat)) or 1
        for row, chances in enumerate(heat):
            for col, share in enumerate(chances):
                cell = Cell(row, col)
                if self[cell].state == "unknown":
                    self[cell] = self[cell]._replace(text=out_of_100(share))
                    self.flag(
                        cell, f"heat-{round(share / best * (HEAT_SHADES - 1))}", chance(share)
                    )


def changed_cells(old: View, new: View) -> list[Cell]:
    """Returns the cells that may look different in the new view."""
    grid = new.rules.grid
    cells = new.fired & ~old.fired | sum(grid.bit(shot.cell) for shot in last_turn(old))
    # If a sunk ship could lie in several places, any shot may prove which is right.
    in_doubt = any(len(places) > 1 for places in new.wrecks.values())
    if in_doubt or len(new.wrecks) > len(old.wrecks):
        cells |= new.hit | new.cleared
    return grid.cells(cells)


def target_board(
    view: View, *, control: str = "", revealed: Layout | None = None, only: Only = None
) -> Board:
    rules, blank = view.rules, "water" if revealed else "unknown"
    board = Board(rules.width, rules.height, blank, control=control, only=only)
    board.add_shots(view)
    for cell in board.shown(rules.grid.cells(view.cleared)):
        board.mark(cell, "water", looks="cleared")
    known = dict(enumerate(revealed)) if revealed else proven_wrecks(view, Budget(OUTLINE_WORK))
    for ship, placement in known.items():
        board.add_ship(rules, ship, placement, "sunk" if ship in view.wrecks else "revealed")
    for ship in view.wrecks.keys() - known.keys():
        for cell in board.shown(rules.grid.cells(view.named[ship])):
            if board[cell].state == "sunk":
                board.flag(cell, "unproven")
    board.add_latest(view)
    return board


def fleet_board(placed: Mapping[int, Placement], incoming: View, only: Only = None) -> Board:
    rules = incoming.rules
    board = Board(rules.width, rules.height, "water", only=only)
    board.add_shots(incoming)
    for ship, placement in placed.items():
        board.add_ship(rules, ship, placement, "sunk" if ship in incoming.wrecks else "afloat")
    board.add_latest(incoming)
    return board


def own_board(battle: Battle, only: Only = None) -> Board | None:
    """Returns the board with the viewer's ships, or None in a solo game."""
    if not battle.fleet:
        return None
    return fleet_board(dict(enumerate(battle.fleet)), battle.incoming, only)
