"""A Battleship board that answers shots on standard input.

examples:
  battleserver --size=5,5 --carrier=1,1,v --destroyer=r --show
  battleserver --random --seed 7

X is the column and Y the row, from 1 at the top left; h runs right, v runs down, r is random.
At the prompt, type a shot as `x y` or `x,y`. The answer is `miss`, `hit NAME` or `sunk NAME`.
"""

import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from webapp.cli.arguments import Parser
from webapp.exercise.board_flags import DEFAULT_SIZE, SHIPS, add_board_flags, board_of_file, spell
from webapp.exercise.protocol import (
    NUMBER,
    SYMBOLS,
    WATER,
    WIN,
    format_answer,
    format_refusal,
    read_shot,
)
from webapp.rules.cells import Cell, Direction, Layout, Placement
from webapp.rules.drawing import draw
from webapp.rules.errors import RuleError
from webapp.rules.layouts import layout_faults
from webapp.rules.ruleset import Rules, Ship
from webapp.rules.search.placing import random_layout
from webapp.rules.shots import Fleet
from webapp.support.errors import CommandError

POSITION = re.compile(rf"{NUMBER}\s*,\s*{NUMBER}\s*,?\s*([hv])")


def main(argv: Sequence[str]) -> int:
    parser = Parser(prog="battleserver", description=__doc__)
    add_board_flags(parser)
    add = parser.add_argument
    add("--seed", type=int, metavar="N", help="repeat a random placement")
    add("--show", action="store_true", help="print the board")
    add("--play", action="store_true", help="answer shots (the default without --show)")
    add("--names", choices=("hit", "sunk"), default="hit", help="when an answer names the ship")
    add("--zero-based", action="store_true", help="shots count from 0; placements still from 1")
    return _serve(parser.parse_args(argv))


def _serve(options: Namespace) -> int:
    playing = options.play or not options.show
    named = [ship for ship in SHIPS if getattr(options, ship.name) is not None]
    width, height = options.size or DEFAULT_SIZE
    if options.file is not None:
        if named or options.size or options.random:
            raise CommandError("--file gives the whole board: leave out --size, --random and ships")
        rules, layout = board_of_file(options.file)
    elif named or options.random:
        rules = Rules(width, height, SHIPS if options.random else tuple(named))
        layout = _place(rules, options)
    elif playing:
        raise CommandError("there are no ships to play against: name one, or give --random")
    else:
        rules, layout = Rules(width, height), ()
    if options.show:
        symbols = "".join(SYMBOLS.get(name, name[0]) for name, _ in rules.ships)
        print(draw(rules, layout, symbols, WATER), end="")
    if playing:
        fleet = Fleet(replace(rules, name_hits=options.names == "hit"), layout)
        _play(fleet, origin=0 if options.zero_based else 1)
    return 0


def _place(rules: Rules, options: Namespace) -> Layout:
    fixed = {}
    for number, ship in enumerate(rules.ships):
        value = getattr(options, ship.name)
        if value is not None and value.strip().lower() != "r":
            fixed[number] = _placement(ship, value)
    for fault in layout_faults(rules, fixed, spell).values():
        raise CommandError(fault)
    try:
        return random_layout(rules, Random(options.seed), fixed)
    except RuleError as error:
        raise CommandError(str(error)) from None


def _placement(ship: Ship, value: str) -> Placement:
    found = POSITION.fullmatch(value.strip().lower())
    if not found:
        raise CommandError(f"--{ship.name} must be x,y,h or x,y,v or r, not {value!r}")
    direction = Direction.ACROSS if found[3] == "h" else Direction.DOWN
    return Placement(Cell(int(found[2]) - 1, int(found[1]) - 1), direction, ship.size)


def _play(fleet: Fleet, origin: int) -> None:
    rules, fired = fleet.rules, 0
    while fleet.mask & ~fired:
        print("> ", end="", flush=True)
        line = sys.stdin.readline()
        if not line:
            print()
            return
        if (cell := read_shot(line, origin)) and cell in rules.grid:
            print(format_answer(rules, fleet.answer(cell, fired)))
            fired |= rules.grid.bit(cell)
        else:
            print(format_refusal(rules, cell, origin))
    print(WIN)
