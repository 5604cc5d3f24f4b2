"""The argparse types and options that the commands share. It needs only the standard library."""

import os
import re
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from webapp.support.terminal import printable

MAX_TIMEOUT = 86_400


def csv_path(text: str) -> Path:
    """Protects the first file to check, which --csv would take if the user forgot its name."""
    path = Path(text)
    if path.suffix.lower() != ".csv" and os.path.isfile(path):  # noqa: PTH113 (Path's can raise)
        raise ArgumentTypeError(
            printable(f"it would overwrite {text}; name a file such as out.csv")
        )
    return path


def positive(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= MAX_TIMEOUT:
            return float(text)
    raise ArgumentTypeError(f"{text!r} is not a number of seconds between 0 and {MAX_TIMEOUT}")


def add_timeout(add_argument: Callable[..., object], awaited: str) -> None:
    about = f"wait this long for {awaited} (default 10)"
    add_argument("--timeout", type=seconds, default=10.0, metavar="SECONDS", help=about)


def add_jobs(add_argument: Callable[..., object]) -> None:
    cores = os.cpu_count() or 1
    add_argument("--jobs", type=positive, default=cores, metavar="N", help="default: all cores")
