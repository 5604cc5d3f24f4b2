"""The game that battleserver plays: it places the ships and answers the shots."""

import re
from collections.abc import Iterator
from random import Random
from typing import TextIO

from webapp.exercise.board_flags import DEFAULT_SIZE, SHIPS, board_of_file
from webapp.exercise.protocol import (
    NUMBER,
    WIN,
    format_answer,
    format_cell,
    format_refusal,
    read_shot,
)
from webapp.rules.cells import Cell, Direction, Layout, Placement
from webapp.rules.errors import RuleError
from webapp.rules.layouts import layout_faults
from webapp.rules.ruleset import Rules, Ship
from webapp.rules.search.placing import random_layout
from webapp.rules.shots import Fleet
from webapp.support.errors import CommandError

POSITION = re.compile(rf"{NUMBER}\s*,\s*{NUMBER}\s*,?\s*([hv])")


def make_board(
    file: str | None,
    size: tuple[int, int] | None,
    positions: dict[Ship, str],
    all_ships: bool,
    seed: int | None,
) -> tuple[Rules, Layout]:
    """Reads a game file, or else places ships. `all_ships` adds the ships that have no position."""
    if file is not None:
        if positions or size or all_ships:
            raise CommandError("--file gives the whole board: leave out --size, --random and ships")
        return board_of_file(file)
    width, height = size or DEFAULT_SIZE
    if not (positions or all_ships):
        return Rules(width, height), ()
    rules = Rules(width, height, SHIPS if all_ships else tuple(positions))
    fixed = {}
    for ship, position in positions.items():
        if position.strip().lower() != "r":
            fixed[rules.ships.index(ship)] = _placement(ship, position)
    for fault in layout_faults(rules, fixed, format_cell).values():
        raise CommandError(fault)
    try:
        return rules, random_layout(rules, Random(seed), fixed)
    except RuleError as error:
        raise CommandError(str(error)) from None


def _placement(ship: Ship, value: str) -> Placement:
    found = POSITION.fullmatch(value.strip().lower())
    if not found:
        raise CommandError(f"--{ship.name} must be x,y,h or x,y,v or r, not {value!r}")
    direction = Direction.ACROSS if found[3] == "h" else Direction.DOWN
    return Placement(Cell(int(found[2]) - 1, int(found[1]) - 1), direction, ship.size)


def answer_shots(fleet: Fleet, shots: TextIO, origin: int) -> Iterator[str]:
    """Yields each prompt and each answer, until the fleet is sunk or the input ends."""
    rules, fired = fleet.rules, 0
    while fleet.mask & ~fired:
        yield "> "
        line = shots.readline()
        if not line:
            yield "\n"
            return
        if (cell := read_shot(line, origin)) and cell in rules.grid:
            yield format_answer(rules, fleet.answer(cell, fired)) + "\n"
            fired |= rules.grid.bit(cell)
        else:
            yield format_refusal(rules, cell, origin) + "\n"
    yield WIN + "\n"
