"""The cells that a request aims at."""

from typing import NamedTuple

from flask import request

from webapp.rules.cells import Cell, parse_cell, split_cells
from webapp.rules.errors import MalformedCellError


class Aim(NamedTuple):
    cells: list[Cell]
    strays: list[str]  # Words that name no cell.


def posted_aim() -> Aim:
    """A cell that is both ticked and typed counts once: a refusal ticks what had been typed."""
    chosen, typed = (_read(request.form.getlist(name)) for name in ("cell", "typed"))
    ticked = set(chosen.cells)
    only_typed = [cell for cell in typed.cells if cell not in ticked]
    return Aim(chosen.cells + only_typed, chosen.strays + typed.strays)


def linked_aim() -> list[Cell]:
    return _read(request.args.getlist("aim")).cells


def _read(texts: list[str]) -> Aim:
    cells, strays = [], []
    for text in texts:
        for word in split_cells(text):
            try:
                cells.append(parse_cell(word))
            except MalformedCellError:
                strays.append(word)
    return Aim(cells, strays)
