"""Runs the five steps on a game file's text, and reports the result."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from webapp.rules.battleship_functions import MAX_GRID_SIZE
from webapp.rules.cells import Cell, Direction, Layout, Placement
from webapp.rules.gamefile.grid_check import GridCheck
from webapp.rules.gamefile.header import Header
from webapp.rules.gamefile.kinds import other_kind
from webapp.rules.gamefile.lines import Line, Remark, both, counted_cells, usual_width
from webapp.rules.gamefile.parts import find_parts
from webapp.rules.gamefile.repairs import repairs
from webapp.rules.gamefile.tidying import tidy
from webapp.rules.messages import Message, Plural, Value
from webapp.rules.ruleset import Rules, Ship

MAX_PROBLEMS, MAX_LINES, MAX_REPAIRS = 30, 2000, 3


class Report(NamedTuple):
    problems: list[Remark]  # After MAX_PROBLEMS, one last entry says how many more there are.
    problem_count: int = 1
    notes: Sequence[Remark] = ()
    needs_tidying: bool = False
    rows: Sequence[Line] = ()
    clean_text: str = ""
    game: tuple[Rules, Layout] | None = None  # None if anything but the grid's size is wrong.

    @property
    def valid(self) -> bool:
        return not self.problems


def check_file(text: str, *, strict: bool = False, saved_as: str = "UTF-8") -> Report:
    """Checks a game file. With `strict`, anything that had to be tidied is also a problem.

    >>> check_file("a\\n2\\na.\\n.a\\n").problems[0].message
    'ship a is not in one straight line; its cells must run unbroken across or down'
    """
    if sum(bool(line.strip()) for line in text.splitlines()) > MAX_LINES:
        too_long = Message("there are over {most} lines; a game has 3 to 12", most=MAX_LINES)
        return Report([Remark(1, 1, too_long)])
    notes: list[Remark] = []
    lines = tidy(text, saved_as, notes)
    best = as_written = _check(text, lines, notes)
    for slip, mended, cost in islice(repairs(lines), MAX_REPAIRS) if best.problems else ():
        after = _check(text, mended, notes)
        if not after.problems or len(after.problems) + cost < len(best.problems):
            problems, clean_text = [slip, *after.problems], as_written.clean_text
            best = after._replace(problems=problems, clean_text=clean_text, game=as_written.game)
    return _for_the_reader(best, strict=strict)


def _check(text: str, lines: list[Line], earlier_notes: list[Remark]) -> Report:
    """Runs steps 2 to 5. They change the lines and add notes, so they get copies."""
    lines, notes = [Line(line.number, line.raw) for line in lines], list(earlier_notes)
    parts = find_parts(lines, notes)
    if other := other_kind(text, lines, parts):
        return Report([other])
    header = Header(parts, Counter("".join(row.text for row in parts.rows).lower()))
    stray = Message("this line is neither the ships' letters, their sizes nor a row; take it out")
    problems, game = header.problems + [line.at(0, stray) for line in parts.strays[:1]], None
    if parts.rows and _has_blank_water(text, parts.rows, header):
        problems.append(
            Remark(parts.rows[0].number, 1, Message("the water is left blank; use . for it"))
        )
        return Report(problems)
    if parts.sizes and not parts.rows:
        problems.append(Remark(header.size_line + 1, 1, Message("the grid is missing")))
    elif parts.rows:
        grid = GridCheck(parts.rows, header)
        problems += grid.problems
        game = _game(grid) if grid.all_whole and not problems else None
        problems += _size_problems(grid)
    return Report(problems, notes=notes, rows=parts.rows, clean_text=parts.text, game=game)


def _for_the_reader(report: Report, *, strict: bool) -> Report:
    """Gives each note once, puts the problems in order, and shortens a long list."""
    earliest = {note.message: note for note in sorted(report.notes, reverse=True)}
    tidied = sorted(earliest.values())
    untidy = [
        note._replace(message=Message("needs tidying: {note}", note=note.message))
        for note in tidied
    ]
    problems = sorted(report.problems + (untidy if strict else []))
    listed, more = problems[:MAX_PROBLEMS], problems[MAX_PROBLEMS:]
    if more:
        rest = Plural("and {count} more problem", "and {count} more problems", count=len(more))
        listed.append(Remark(*more[0][:2], rest))
    return report._replace(
        problems=listed,
        problem_count=len(problems),
        notes=[] if strict else tidied,
        needs_tidying=bool(tidied),
    )


def _has_blank_water(text: str, rows: list[Line], header: Header) -> bool:
    """Checks if water is blank: the grid has only ships, and is ragged or square with spaces."""
    cells, width = "".join(row.cells for row in rows), usual_width([row.text for row in rows])
    if not set(cells) <= header.sizes.keys():
        return False
    drawn = text.rstrip("\r\n").splitlines()[header.size_line :]
    ragged = len(cells) != width * len(rows) != sum(filter(None, header.sizes.values()))
    return ragged or (max(map(len, drawn), default=0) == len(drawn) and " " in "".join(drawn))


def _size_problems(grid: GridCheck) -> list[Remark]:
    is_square = grid.height == grid.width
    is_too_large = max(grid.height, grid.width) > MAX_GRID_SIZE
    if is_square and not is_too_large:
        return []
    rows = Plural("{count} row", "{count} rows", count=grid.height)
    values: dict[str, Value] = {
        "rows": rows,
        "cells": counted_cells(grid.width),
        "most": MAX_GRID_SIZE,
    }
    if not is_too_large:
        message = Message("the grid has {rows} of {cells}, but it must be square", **values)
    elif is_square:
        message = Message(
            "the grid has {rows} of {cells}, but it can be at most {most} by {most}", **values
        )
    else:
        message = Message(
            "the grid has {rows} of {cells}, "
            "but it must be square and can be at most {most} by {most}",
            **values,
        )
    if ships := grid.broken_by_row:
        message = both(message, Message("that may be what breaks ship {ships}", ships=ships))
    return [grid.lines[0].at(0, message)]


def _game(grid: GridCheck) -> tuple[Rules, Layout]:
    ships, layout = [], []
    for letter, cells in grid.ships.items():
        way = Direction.ACROSS if cells[0][0] == cells[-1][0] else Direction.DOWN
        ships.append(Ship(letter, len(cells)))
        layout.append(Placement(Cell(*cells[0]), way, len(cells)))
    return Rules(grid.width, grid.height, tuple(ships)), tuple(layout)
