"""Reads a contest's fleets from a folder of game files."""

from dataclasses import replace
from pathlib import Path

from webapp.course.uploads.archives import is_hidden
from webapp.exercise.board_flags import board_of_file
from webapp.rules.cells import Layout
from webapp.rules.errors import RuleError
from webapp.rules.layouts import check_layout
from webapp.rules.ruleset import Rules, Ship
from webapp.support.errors import CommandError

MAX_FLEETS = 20_000


def read_fleets(folder: Path, preset: Rules) -> tuple[Rules, list[Layout]]:
    """Takes the board and the ships from the files, which must agree. `preset` gives the rest."""
    paths = sorted(path for path in folder.glob("*.[tT][xX][tT]") if not is_hidden(path.name))
    if not 0 < len(paths) <= MAX_FLEETS:
        raise CommandError(f"{folder} must be a folder with 1 to {MAX_FLEETS:,} .txt game files")
    rules, fleets = None, []
    for path in paths:
        board, layout = board_of_file(str(path))
        fleet = tuple(sorted(layout, key=lambda ship: -ship.size))
        ships = tuple(Ship(f"Ship {n}", ship.size) for n, ship in enumerate(fleet, 1))
        theirs = replace(preset, width=board.width, height=board.height, ships=ships)
        if theirs != (rules := rules or theirs):
            raise CommandError(f"{path} has another board or other ships than {paths[0]}")
        try:
            check_layout(theirs, fleet)
        except RuleError as error:
            raise CommandError(f"{path} breaks the preset's rules: {error}") from None
        fleets.append(fleet)
    return rules or preset, fleets
