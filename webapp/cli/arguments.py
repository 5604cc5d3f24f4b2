"""The argparse types that commands share. Standard library only, since battleserver needs nothing else."""

import argparse
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from webapp.support.errors import CommandError

MAX_TIMEOUT = 86_400


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: object) -> None:
        options.setdefault("formatter_class", argparse.RawDescriptionHelpFormatter)
        super().__init__(allow_abbrev=False, **options)  # type: ignore[arg-type]

    def _print_message(self, message: str, file: Any = None) -> None:
        print(message, end="", file=file)  # argparse's own says nothing if this fails.

    def error(self, message: str) -> NoReturn:
        raise CommandError(f"{message} (see --help)")


def csv_path(text: str) -> Path:
    """With its name forgotten, --csv would take the first file to check, and write over it."""
    path = Path(text)
    if path.suffix.lower() != ".csv" and os.path.isfile(path):  # noqa: PTH113 (Path's can raise)
        raise argparse.ArgumentTypeError(f"it would overwrite {text}; name a file such as out.csv")
    return path


def positive(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def add_timeout(parser: argparse._ActionsContainer, awaited: str) -> None:
    meaning = f"wait this long for {awaited} (default 10)"
    parser.add_argument("--timeout", type=_seconds, default=10.0, metavar="SECONDS", help=meaning)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= MAX_TIMEOUT:
            return float(text)
    raise argparse.ArgumentTypeError(
        f"{text!r} is not a number of seconds between 0 and {MAX_TIMEOUT}"
    )
