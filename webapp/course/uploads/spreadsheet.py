"""Writes CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

# A spreadsheet that expects another separator ignores our quotes, and starts a new cell after
# any of these characters.
SEPARATOR = r"[,;\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]"
# It may drop spaces, quotes and control characters from the start of that cell.
DROPPED = rf'(?:(?!{SEPARATOR})[\s"\x00-\x1f\ufeff])*'
SIGN = r"[-=+@\uff0d\uff1d\uff0b\uff20]"  # East Asian versions of Excel accept full-width signs.
FORMULA_START = re.compile(rf"^(?=\s)|(?:^|(?<={SEPARATOR}))(?={DROPPED}{SIGN})")


def to_csv(rows: Iterable[Iterable[str | float]], encoding: str = "utf-8-sig") -> bytes:
    """The default encoding adds a byte-order mark, which Excel needs to read accents."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        map(escape_formula, row) for row in rows
    )
    return text.getvalue().encode(encoding, errors="backslashreplace")


def escape_formula(cell: str | float) -> str | float:
    """Puts an apostrophe wherever a spreadsheet could find the start of a formula.

    >>> escape_formula("=1+1"), escape_formula("ann/game.txt")
    ("'=1+1", 'ann/game.txt')
    >>> escape_formula("a;=1+1;b")
    "a;'=1+1;b"
    """
    return FORMULA_START.sub("'", cell) if isinstance(cell, str) else cell
