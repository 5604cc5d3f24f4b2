"""Formats counts and quotations for messages."""

MAX_QUOTED = 20


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "cell"), counted(3, "cell")
    ('1 cell', '3 cells')
    """
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def quoted(text: str) -> str:
    """Quotes a text, shortening it if it is long and escaping unprintable characters."""
    return repr(text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "…")
