"""Reads a game file that a command line names."""

import sys
from pathlib import Path

from webapp.rules.gamefile.decoding import MAX_BYTES, UnreadableError
from webapp.rules.gamefile.report import Report, check_file


def read_game_file(name: str, *, strict: bool = False) -> Report:
    """`-` is standard input. Reads no more than it takes to see that a file is too large."""
    try:
        if name == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableError(f"{error.strerror}.") from None
    return check_file(data, strict=strict)
