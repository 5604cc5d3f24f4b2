"""The fleet that the checks ask a server to place, and the flags that ask for it."""

from webapp.exercise.board_flags import SHIPS
from webapp.exercise.protocol import SYMBOLS, WATER, format_cell
from webapp.rules.cells import Cell, Direction, Placement
from webapp.rules.drawing import draw
from webapp.rules.ruleset import Rules

RULES = Rules(10, 10, SHIPS, name_hits=True)
LETTERS = "".join(SYMBOLS.values())
# Two ships touch, two end at an edge, and with h and v swapped two would be off the board.
FLEET = (
    Placement(Cell(0, 1), Direction.ACROSS, 5),
    Placement(Cell(1, 3), Direction.DOWN, 4),
    Placement(Cell(7, 0), Direction.DOWN, 3),
    Placement(Cell(9, 7), Direction.ACROSS, 3),
    Placement(Cell(4, 6), Direction.ACROSS, 2),
)
PLACED = "--size=10,10 " + " ".join(
    f"--{ship.name}={format_cell(start)},{'h' if direction is Direction.ACROSS else 'v'}"
    for ship, (start, direction, _) in zip(SHIPS, FLEET, strict=True)
)
DRAWN = draw(RULES, FLEET, LETTERS, WATER).split()
AT_RANDOM = "--size=10,10 " + " ".join(f"--{ship.name}=r" for ship in SHIPS)


def has_its_shape(board: list[str]) -> bool:
    """Checks that the ships lie where FLEET has them, whatever their letters are."""
    return list(map(_water_in, board)) == list(map(_water_in, DRAWN))


def _water_in(row: str) -> list[bool]:
    return [symbol == WATER for symbol in row]
