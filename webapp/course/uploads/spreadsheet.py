"""Writes CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable

FORMULA_SIGNS = ("=", "+", "-", "@")


def to_csv(rows: Iterable[Iterable[str | int]], encoding: str = "utf-8-sig") -> bytes:
    """The default encoding adds a byte-order mark, which Excel needs to read accents."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        map(escape_formula, row) for row in rows
    )
    return text.getvalue().encode(encoding, errors="backslashreplace")


def escape_formula(cell: str | int) -> str | int:
    """Escapes a cell that a spreadsheet would run as a formula.

    >>> escape_formula("=1+1"), escape_formula("ann/game.txt")
    ("'=1+1", 'ann/game.txt')
    """
    if isinstance(cell, str) and (cell[:1].isspace() or cell.startswith(FORMULA_SIGNS)):
        return f"'{cell}"
    return cell
