"""The positions that test each function: fixed edge cases, and random ones from a fixed seed."""

from collections.abc import Iterator
from functools import cache
from itertools import islice, product, starmap
from random import Random

from webapp.course.marking.generator import FAULTS, valid_fleet, with_fault, with_shots
from webapp.course.marking.positions import Position
from webapp.rules.battleship_functions import EMPTY, HIT, MAX_GRID_SIZE, MISS, UNKNOWN

SEED = 108
FLEETS = 130
WATER = " .........."

# Each case is a fleet and its grid. A capital is a hit, and * is a miss.
VALID = [
    ("a1", "a"),
    ("a1", "a. .."),
    ("a1", ".. .a"),
    ("a2", "aa .."),
    ("a2", ".. aa"),
    ("a2", "a. a."),
    ("a2", ".a .a"),
    ("a1 b2", "a. bb"),
    ("b2 a1", "ab .b"),
    ("a2 b2", "aa bb"),
    ("d1 c1 b1 a1", "ab cd"),
    ("a2", "... .aa ..."),
    ("a2", "... ..a ..a"),
    ("a3 b2", ".b. .b. aaa"),
    ("a3 b1 c1", "b.a ..a c.a"),
    ("a10", WATER * 9 + " aaaaaaaaaa"),
    ("b1 a10", "b........a" + " .........a" * 9),
]
FAULTY = [
    ("a1", "."),
    ("a1", "b"),
    ("a1", "aa .."),
    ("a1", "a. .a"),
    ("a1", "a# .."),
    ("a1", "a. .b"),
    ("a2", "a. .."),
    ("a2", ".. .a"),
    ("a2", "a. .a"),
    ("a2", ".a a."),  # The ship wraps from the end of one row to the start of the next.
    ("a2", "aa a."),
    ("a2", "aa aa"),
    ("a3", "aa a."),
    ("a3", "aa .a"),
    ("a4", "aa aa"),
    ("a1 b2", "aa b."),  # Only the total is right.
    ("a1 b2", "ab b."),
    ("a2 b1", "ba a."),
    ("a1 b1", "a. .."),
    ("a1 b1", "b. .."),
    ("a2", "aaa ... ..."),
    ("a2", "a.a ... ..."),  # An index of -1 makes these cells look joined.
    ("a2", "a.. ... a.."),
    ("a2", "aa. ... ..a"),
    ("a2", "a.. ... .aa"),
    ("a2", "aa. ... aa."),
    ("a3", "a.. .a. ..a"),
    ("a3", "a.a .a. ..."),
    ("a3", ".aa a.. ..."),
    ("a2 b1", "aba ... ..."),
    ("a3", "aa.a .... .... ...."),
    ("a3", "a... .... a... a..."),
    ("a3", "a.a. a... .... ...."),
]
IN_PROGRESS = [
    ("a1", "A"),
    ("a2", "Aa .."),
    ("a2", "a* A."),
    ("a1 b1", "A. .b"),
    ("a1 b1", "a. .B"),
    ("a1 b2", "A. Bb"),
    ("a2 b1", "Aa .B"),
    ("a2 b2", "Aa bb"),
    ("a2 b2", "aa Bb"),
    ("a2 b2", "AA Bb"),
    ("a2 b1", "AA *B"),
    ("a1 b3", "A.. ... Bbb"),
    ("a1 b1 c1", "A.. .b. ..C"),
    ("a10", "AAAAAAAAAa" + WATER * 9),
]


@cache
def _fleets() -> list[Position]:
    rng = Random(SEED)
    return [valid_fleet(rng) for _ in range(FLEETS)]


def files() -> Iterator[Position]:
    rng = Random(SEED + 1)
    yield from [*starmap(Position.parse, VALID), *_fleets()]
    yield from (valid_fleet(rng) for _ in range(FLEETS))


@cache
def grids() -> list[Position]:
    rng = Random(SEED)
    faulty = (with_fault(rng.choice(_fleets()), fault, rng) for fault in [*FAULTS] * 20)
    return [*starmap(Position.parse, VALID + FAULTY), *_fleets(), *filter(None, faulty)]


def ships_in_grids() -> Iterator[Position]:
    rng = Random(SEED)
    for position in grids():
        for ship in position.ships if position.side < 4 else rng.choice(position.ships):
            cells = position.cells(ship)
            cells = [*cells[:1], rng.choice(rng.choice([cells, []]) or position.cells())]
            for cell in position.cells() if position.side < 3 else cells:
                yield position._replace(cell=cell, char=ship)


def cells_on_and_off() -> Iterator[Position]:
    for side in range(1, MAX_GRID_SIZE + 1):
        edges = sorted({-2, -1, 0, side // 2, side - 1, side, side + 1})
        for cell in product(edges, edges):
            yield Position((EMPTY * side,) * side, "a", (1,), cell)


@cache
def games() -> list[Position]:
    rng = Random(SEED)
    won = [fleet._replace(rows=tuple(map(str.upper, fleet.rows))) for fleet in _fleets()[::3]]
    in_progress = [with_shots(fleet, rng) for fleet in _fleets() * 2]
    return [*starmap(Position.parse, VALID + IN_PROGRESS), *won, *in_progress]


def shots() -> Iterator[Position]:
    """Selects every cell of a tiny grid, or a ship's cell and a random cell of a larger grid."""
    rng = Random(SEED)
    for position in games():
        cells = position.cells()
        if position.side > 2:
            cells = [rng.choice(position.cells(position.ships) or cells), rng.choice(cells)]
        yield from (position._replace(cell=cell) for cell in cells)


def characters() -> Iterator[Position]:
    rng = Random(SEED)
    for shot in islice(shots(), 0, None, 2):
        content = shot.at(shot.cell)
        chars = [EMPTY, UNKNOWN, HIT, MISS, shot.ships[0]]
        if content.isalpha():
            chars += [content, content.lower()]
        for char in chars if shot.side < 3 else [rng.choice(chars)]:
            yield shot._replace(char=char)
