"""Reads the cells that a request aims at."""

from typing import NamedTuple

from flask import request

from webapp.rules.cells import Cell, parse_cell, split_cells
from webapp.rules.errors import MalformedCellError


class Aim(NamedTuple):
    cells: list[Cell]
    not_cells: list[str]  # The words that are not cells.


def posted_aim() -> Aim:
    """Reads the ticked and the typed cells.

    A cell that is both counts once, because the page after a refusal ticks the typed cells.
    """
    chosen, typed = (_read(request.form.getlist(name)) for name in ("cell", "typed"))
    ticked = set(chosen.cells)
    only_typed = [cell for cell in typed.cells if cell not in ticked]
    return Aim(chosen.cells + only_typed, chosen.not_cells + typed.not_cells)


def linked_aim() -> list[Cell]:
    return _read(request.args.getlist("aim")).cells


def _read(texts: list[str]) -> Aim:
    cells, not_cells = [], []
    for text in texts:
        for word in split_cells(text):
            try:
                cells.append(parse_cell(word))
            except MalformedCellError:
                not_cells.append(word)
    return Aim(cells, not_cells)
