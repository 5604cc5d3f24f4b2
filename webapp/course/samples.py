"""Writes new game files, valid and faulty, with a spreadsheet of the answers."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from webapp.course.marking.generator import FAULTS, valid_fleet, with_fault
from webapp.course.marking.positions import Position
from webapp.course.uploads.spreadsheet import to_csv
from webapp.rules.battleship_functions import EMPTY, MAX_GRID_SIZE
from webapp.rules.gamefile.report import check_file
from webapp.support.output_files import write_new_files

ANSWERS = "answers.csv"
VALID_SIDES = (1, 2, 3, 4, 5, 5, 6, 6, 7, 8, 8, 9, 10, 10, 10, 10)
BAD_SIZES: list[Any] = [0, 11, "two"]


def _too_large(fleet: Position) -> str:
    side = MAX_GRID_SIZE + 1
    rows = [*fleet.rows, *[""] * (side - fleet.side)]
    return fleet._replace(rows=tuple(row.ljust(side, EMPTY) for row in rows)).text


# Faults in a file's format. Each function takes a fleet `f` of several ships, and returns text.
FILE_FAULTS: dict[str, Callable[[Position, Random], str]] = {
    "size left out": lambda f, _: f._replace(sizes=f.sizes[:-1]).text,
    "bad size": lambda f, rng: f._replace(sizes=(*f.sizes[:-1], rng.choice(BAD_SIZES))).text,
    "bad letter": lambda f, rng: f.text.replace(f.ships[-1], rng.choice("?@")),
    "same letter": lambda f, _: f.text.replace(f.ships[-1], f.ships[0]),
    "capital": lambda f, rng: f.put(f.ships[0].upper(), rng.choice(f.cells(f.ships[0]))).text,
    "no header": lambda f, _: "\n".join(f.rows) + "\n",
    "no grid": lambda f, _: f._replace(rows=()).text,
    "ragged": lambda f, rng: f.put("", rng.choice(f.cells(EMPTY))).text,
    "not square": lambda f, _: f.text + EMPTY * f.side + "\n",
    "too large": lambda f, _: _too_large(f),
}


def write_samples(folder: Path, rng: Random) -> int:
    """Writes the files, and returns the number of game files. Never overwrites a file."""
    texts = [valid_fleet(rng, side).text for side in VALID_SIDES]
    texts += [_faulty_text(fault, rng) for fault in (*FAULTS, *FILE_FAULTS)]
    rng.shuffle(texts)  # A file's number must not reveal its answer.
    games = {f"game-{number:02}.txt": text for number, text in enumerate(texts, 1)}
    answers = [_answer(name, text) for name, text in games.items()]
    files = {name: text.encode() for name, text in games.items()}
    # Students' programs read the answers, which have no accents, so there is no byte-order mark.
    files[ANSWERS] = to_csv([("file", "verdict", "reason"), *answers], "utf-8")
    write_new_files(folder, files)
    return len(games)


def _faulty_text(fault: str, rng: Random) -> str:
    while True:
        fleet = valid_fleet(rng, rng.randint(4, MAX_GRID_SIZE))
        if len(fleet.ships) < 2:
            continue
        if fault in FILE_FAULTS:
            return FILE_FAULTS[fault](fleet, rng)
        if (faulty := with_fault(fleet, fault, rng)) and not check_file(faulty.text).valid:
            return faulty.text


def _answer(name: str, text: str) -> tuple[str, str, str]:
    problems = [f"line {each.line}: {each.message}" for each in check_file(text).problems]
    reason = "; ".join(problems) or "each ship is one straight run of its size"
    return name, "invalid" if problems else "valid", reason
