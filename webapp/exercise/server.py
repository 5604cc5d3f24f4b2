"""The game that battleserver plays: it places the ships and answers the shots."""

from argparse import Namespace
from collections.abc import Iterator
from random import Random
from typing import TextIO

from webapp.exercise.board_flags import (
    DEFAULT_SIZE,
    SHIPS,
    board_of_file,
    read_position,
    ship_flags,
)
from webapp.exercise.conventions import Convention
from webapp.exercise.protocol import WIN, format_answer, format_cell, format_refusal, read_shot
from webapp.rules.cells import Layout
from webapp.rules.layouts import layout_faults
from webapp.rules.ruleset import Rules
from webapp.rules.search.placing import random_layout
from webapp.rules.shots import Fleet
from webapp.support.errors import CommandError


def make_board(flags: Namespace) -> tuple[Rules, Layout]:
    """Reads the game file that the flags name, or else places the ships."""
    positions = ship_flags(flags)
    if flags.file is not None:
        if positions or flags.size or flags.random:
            raise CommandError("--file gives the whole board: leave out --size, --random and ships")
        return board_of_file(flags.file)
    width, height = flags.size or DEFAULT_SIZE
    if not (positions or flags.random):
        return Rules(width, height), ()
    rules = Rules(width, height, SHIPS if flags.random else tuple(positions))
    fixed = {}
    for ship, position in positions.items():
        if position.strip().lower() != "r":
            fixed[rules.ships.index(ship)] = read_position(ship, position)
    for fault in layout_faults(rules, dict(sorted(fixed.items())), format_cell).values():
        raise CommandError(fault)
    return rules, random_layout(rules, Random(flags.seed), fixed)


def answer_shots(fleet: Fleet, shots: TextIO, origin: int) -> Iterator[str]:
    """Yields each prompt and each answer, until the fleet is sunk or the input ends."""
    rules, fired = fleet.rules, 0
    while fleet.mask & ~fired:
        yield "> "
        line = shots.readline()
        if not line:
            yield "\n"
            return
        if (cell := read_shot(line, Convention(origin))) and cell in rules.grid:
            yield format_answer(rules, fleet.answer(cell, fired)) + "\n"
            fired |= rules.grid.bit(cell)
        else:
            yield format_refusal(rules, cell, origin) + "\n"
    yield WIN + "\n"
