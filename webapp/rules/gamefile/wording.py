"""The pieces that the validator's messages are made of."""

from collections.abc import Sequence

from webapp.rules.gamefile.lines import Item, Remark

MAX_QUOTED = 20
MAX_LISTED = 4


def at(where: Item, message: str, cells: Sequence[Item] = ()) -> Remark:
    return Remark(where.line, where.column, message, tuple(cells))


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "cell"), counted(3, "cell")
    ('1 cell', '3 cells')
    """
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def quoted(text: str) -> str:
    """Short, and with anything unprintable spelled out."""
    return repr(text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "…")


def positions(cells: Sequence[Item]) -> str:
    listed = " and ".join(f"line {cell.line}, column {cell.column}" for cell in cells[:MAX_LISTED])
    return listed if len(cells) <= MAX_LISTED else f"{listed} and {len(cells) - MAX_LISTED} more"
