"""Fresh game files, valid and faulty, with their answers."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from webapp.course.marking.generator import FAULTS, valid_fleet, with_fault
from webapp.course.marking.positions import Position
from webapp.rules.battleship_functions import EMPTY, MAX_GRID_SIZE
from webapp.rules.gamefile.report import check_file

VALID_SIDES = (1, 2, 3, 4, 5, 5, 6, 6, 7, 8, 8, 9, 10, 10, 10, 10)


class Sample(NamedTuple):
    file: str
    verdict: str
    reason: str
    text: str


def _lines(fleet: Position, start: int, stop: int | None = None) -> str:
    return "".join(fleet.text.splitlines(keepends=True)[start:stop])


def _sizes(fleet: Position, *sizes: object) -> str:
    return _lines(fleet, 0, 1) + " ".join(map(str, sizes)) + "\n" + _lines(fleet, 2)


def _ragged(fleet: Position, rng: Random) -> str:
    return fleet.put("", rng.choice(fleet.cells(EMPTY))).text


def _too_large(fleet: Position) -> str:
    side = MAX_GRID_SIZE + 1
    rows = [*fleet.rows, *[""] * (side - fleet.side)]
    return fleet._replace(rows=tuple(row.ljust(side, EMPTY) for row in rows)).text


# What a file can get wrong, beyond the faults of a grid. Each takes a fleet `f` of several ships.
FILE_FAULTS: dict[str, Callable[[Position, Random], str]] = {
    "size left out": lambda f, _: _sizes(f, *f.sizes[:-1]),
    "bad size": lambda f, rng: _sizes(f, *f.sizes[:-1], rng.choice([0, 11, "two"])),
    "bad letter": lambda f, rng: f.text.replace(f.ships[-1], rng.choice("?@")),
    "same letter": lambda f, _: f.text.replace(f.ships[-1], f.ships[0]),
    "capital": lambda f, rng: f.put(f.ships[0].upper(), rng.choice(f.cells(f.ships[0]))).text,
    "no header": lambda f, _: _lines(f, 2),
    "no grid": lambda f, _: _lines(f, 0, 2),
    "ragged": _ragged,
    "not square": lambda f, _: f.text + EMPTY * f.side + "\n",
    "too large": lambda f, _: _too_large(f),
}


def samples(rng: Random) -> list[Sample]:
    """In no order, so that a name gives nothing away."""
    texts = [valid_fleet(rng, side).text for side in VALID_SIDES]
    texts += [_faulty(fault, rng) for fault in (*FAULTS, *FILE_FAULTS)]
    rng.shuffle(texts)
    return [_answered(f"game-{number:02}.txt", text) for number, text in enumerate(texts, 1)]


def _faulty(fault: str, rng: Random) -> str:
    while True:
        fleet = valid_fleet(rng, rng.randint(4, MAX_GRID_SIZE))
        if len(fleet.ships) < 2:
            continue
        if fault in FILE_FAULTS:
            return FILE_FAULTS[fault](fleet, rng)
        if (faulty := with_fault(fleet, fault, rng)) and not check_file(faulty.text).valid:
            return faulty.text


def _answered(name: str, text: str) -> Sample:
    problems = [f"line {each.line}: {each.message}" for each in check_file(text).problems]
    reason = "; ".join(problems) or "each ship is one straight run of its size"
    return Sample(name, "invalid" if problems else "valid", reason, text)
