"""A Battleship board that answers shots on standard input.

examples:
  battleserver --size=5,5 --carrier=1,1,v --destroyer=r --show
  battleserver --random --seed 7

X is the column and Y the row, from 1 at the top left; h runs right, v runs down, r is random.
At the prompt, type a shot as `x y` or `x,y`. The answer is `miss`, `hit NAME` or `sunk NAME`.
"""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from webapp.exercise.board_flags import add_board_flags
from webapp.exercise.protocol import SYMBOLS, WATER
from webapp.exercise.server import answer_shots, make_board
from webapp.rules.drawing import draw
from webapp.rules.shots import Fleet
from webapp.support.errors import CommandError


def add_arguments(parser: ArgumentParser) -> None:
    add_board_flags(parser)
    add = parser.add_argument
    add("--seed", type=int, metavar="N", help="repeat a random placement")
    add("--show", action="store_true", help="print the board")
    add("--play", action="store_true", help="answer shots (the default without --show)")
    add("--names", choices=("hit", "sunk"), default="hit", help="when an answer names the ship")
    add("--zero-based", action="store_true", help="shots count from 0; placements still from 1")


def command(options: Namespace) -> int:
    rules, layout = make_board(options)
    playing = options.play or not options.show
    if playing and not layout:
        raise CommandError("there are no ships to play against: name one, or give --random")
    if options.show:
        symbols = "".join(SYMBOLS.get(name, name[0]) for name, _ in rules.ships)
        print(draw(rules, layout, symbols, WATER), end="")
    if playing:
        fleet = Fleet(replace(rules, name_hits=options.names == "hit"), layout)
        for text in answer_shots(fleet, sys.stdin, origin=0 if options.zero_based else 1):
            print(text, end="", flush=True)
    return 0
