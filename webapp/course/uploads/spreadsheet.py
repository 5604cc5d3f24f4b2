"""Results as a file that a spreadsheet opens rightly."""

import csv
import io
from collections.abc import Iterable

FORMULA_SIGNS = ("=", "+", "-", "@")


def to_csv(rows: Iterable[Iterable[str | int]], encoding: str = "utf-8-sig") -> bytes:
    """By default with a byte-order mark, without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(inert, row) for row in rows)
    return text.getvalue().encode(encoding, errors="backslashreplace")


def inert(cell: str | int) -> str | int:
    """
    >>> inert("=1+1"), inert("ann/game.txt")
    ("'=1+1", 'ann/game.txt')
    """
    if isinstance(cell, str) and (cell[:1].isspace() or cell.startswith(FORMULA_SIGNS)):
        return f"'{cell}"
    return cell
