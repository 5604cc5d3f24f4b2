"""The flags that describe a board. battleplayer reads them too, from its server's command."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from functools import partial
from pathlib import Path

from webapp.exercise.protocol import NUMBER
from webapp.rules.cells import Cell, Direction, Layout, Placement
from webapp.rules.ruleset import CLASSIC_FLEET, Rules, Ship
from webapp.support.errors import CommandError

MAX_SIDE = 1000
DEFAULT_SIZE = (10, 10)
SHIPS = tuple(Ship(name.lower(), size) for name, size in CLASSIC_FLEET)
POSITION = re.compile(rf"{NUMBER}\s*,\s*{NUMBER}\s*,?\s*([hv])")


def board_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*[,x×]\s*([0-9]{1,9})\s*", text)
    if not found or not all(1 <= int(side) <= MAX_SIDE for side in found.groups()):
        raise ArgumentTypeError(f"{text!r} is not a size: give W,H, each from 1 to {MAX_SIDE}")
    return int(found[1]), int(found[2])


def add_board_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--size", type=board_size, metavar="W,H", help=f"default 10,10; up to {MAX_SIDE} a side")
    for name, size in SHIPS:
        add(f"--{name}", metavar="X,Y,h|X,Y,v|r", help=f"place the {name} ({size} cells)")
    add("--random", action="store_true", help="place at random every ship that is not named")
    add("--file", metavar="GAMEFILE", help="the board of a game file, in place of the flags above")


def ship_flags(options: Namespace) -> dict[Ship, str]:
    """Returns the ships that the flags name, each with the text of its position."""
    values = {ship: getattr(options, ship.name) for ship in SHIPS}
    return {ship: value for ship, value in values.items() if value is not None}


def read_position(ship: Ship, value: str) -> Placement:
    found = POSITION.fullmatch(value.strip().lower())
    if not found:
        raise CommandError(f"--{ship.name} must be x,y,h or x,y,v or r, not {value!r}")
    direction = Direction.ACROSS if found[3] == "h" else Direction.DOWN
    return Placement(Cell(int(found[2]) - 1, int(found[1]) - 1), direction, ship.size)


def board_of_file(name: str) -> tuple[Rules, Layout]:
    if name == "-":
        raise CommandError("--file needs a file's name: standard input is for the shots")
    # Imported late, so that battleserver needs only the standard library without --file.
    from webapp.course.uploads import archives, batch, verdicts  # noqa: PLC0415

    verdict = verdicts.judge(batch.read_game_file(name, partial(archives.read_start, Path(name))))
    if (report := verdict.report) is None:
        raise CommandError(f"{name}: {verdict.error}")
    if report.game is None:
        problems = "; ".join(f"line {each.line}: {each.message}" for each in report.problems[:3])
        raise CommandError(f"{name} cannot be played: {problems}")
    return report.game
