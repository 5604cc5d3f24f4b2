"""Cleans text that comes from other people's files and programs."""

import re

COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def printable(text: str) -> str:
    """Escapes control characters, so that the text cannot move the cursor or start a new line."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def strip_colours(line: str) -> str:
    """Removes a line's colour codes, and the white space at both ends."""
    return COLOUR_CODES.sub("", line).strip()
