"""Generates random fleets, faulty grids and games in progress."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from webapp.course.marking.positions import MISSED, STRAY, Position, RowCol
from webapp.rules.battleship_functions import EMPTY, MAX_GRID_SIZE
from webapp.rules.drawing import draw
from webapp.rules.errors import NoRoomError
from webapp.rules.ruleset import Rules, Ship
from webapp.rules.search.placing import random_layout

LETTERS = "abcdefghijklpst"  # No x or m, whose capitals are HIT and MISS.
MAX_SHIPS = 6


def valid_fleet(rng: Random, side: int | None = None) -> Position:
    side = side or rng.randint(2, MAX_GRID_SIZE)
    while True:
        letters = "".join(rng.sample(LETTERS, rng.randint(1, min(side, MAX_SHIPS))))
        ships = tuple(Ship(letter, rng.randint(1, side)) for letter in letters)
        rules = Rules(side, side, ships)
        if sum(rules.sizes) <= max(1, 2 * side**2 // 3):
            with suppress(NoRoomError):
                picture = draw(rules, random_layout(rules, rng), letters, EMPTY)
                return Position(tuple(picture.split()), letters, rules.sizes)


def with_shots(fleet: Position, rng: Random) -> Position:
    """Fires at a random share of the cells, from a few to nearly all."""
    share = rng.choice((0.2, 0.6, 0.9))
    for cell in fleet.cells():
        if rng.random() < share:
            fleet = fleet.put(fleet.at(cell).upper().replace(EMPTY, MISSED), cell)
    return fleet


def with_fault(fleet: Position, fault: str, rng: Random) -> Position | None:
    """Adds a fault, or returns None if it does not fit. The result is sometimes still valid."""
    ship = rng.choice(fleet.ships)
    try:
        return FAULTS[fault](fleet, ship, fleet.cells(ship), rng)
    except IndexError:  # There was nothing to choose from.
        return None


def _water(fleet: Position, rng: Random, beside: list[RowCol] | None = None) -> RowCol:
    near = {(r + d, c + e) for r, c in beside or () for d in (-1, 0, 1) for e in (-1, 0, 1)}
    return rng.choice([cell for cell in fleet.cells(EMPTY) if beside is None or cell in near])


def _unused_letter(fleet: Position, rng: Random) -> str:
    return rng.choice([letter for letter in LETTERS if letter not in fleet.ships])


def _past_end(fleet: Position, cells: list[RowCol], rng: Random) -> RowCol:
    """Returns a water cell just past one end of the ship."""
    (top, left), (bottom, right) = cells[0], cells[-1]
    across, down = [(top, left - 1), (top, right + 1)], [(top - 1, left), (bottom + 1, left)]
    ends = across if top == bottom else down
    return rng.choice([end for end in ends if fleet.at(end) == EMPTY])


def _swapped_sizes(fleet: Position, ship: str, rng: Random) -> Position:
    sizes = fleet.fleet
    other = rng.choice([other for other in sizes if sizes[other] != sizes[ship]])
    return fleet.with_fleet(sizes | {ship: sizes[other], other: sizes[ship]})


# Each function takes a fleet `f`, one ship's letter `s` and its cells `c`.
FAULTS: dict[str, Callable[[Position, str, list[RowCol], Random], Position]] = {
    "short": lambda f, _s, c, rng: f.put(EMPTY, rng.choice([c[1], c[-1]])),
    "long": lambda f, s, c, rng: f.put(s, _past_end(f, c, rng)),
    "stray": lambda f, s, _c, rng: f.put(s, _water(f, rng)),
    "joined": lambda f, s, c, rng: f.put(s, _water(f, rng, beside=c)),
    "gap": lambda f, s, c, rng: f.put(s, _past_end(f, c, rng)).put(EMPTY, rng.choice(c[1:-1])),
    "bent": lambda f, s, c, rng: f.put(s, _water(f, rng, beside=c[1:])).put(EMPTY, c[0]),
    "broken": lambda f, s, c, rng: f.put(s, _water(f, rng)).put(EMPTY, rng.choice(c[1:])),
    "absent": lambda f, _s, c, _rng: f.put(EMPTY, *c),
    "wrong letter": lambda f, _s, c, rng: f.put(_unused_letter(f, rng), *c),
    "undeclared": lambda f, _s, _c, rng: f.put(_unused_letter(f, rng), _water(f, rng)),
    "symbol": lambda f, _s, _c, rng: f.put(STRAY, _water(f, rng)),
    "overlap": lambda f, s, _c, rng: f.put(s, rng.choice(f.cells(f.ships.replace(s, "")))),
    "swapped sizes": lambda f, s, _c, rng: _swapped_sizes(f, s, rng),
}
