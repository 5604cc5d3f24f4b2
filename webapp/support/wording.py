"""Counts things in English, for the commands and their reports. The site uses its catalogues."""


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "cell"), counted(3, "cell")
    ('1 cell', '3 cells')
    """
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
