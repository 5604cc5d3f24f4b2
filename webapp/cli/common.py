"""What the commands share. Standard library only, since battleserver needs nothing else."""

import argparse
import io
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

USAGE_ERROR = 2
INTERRUPTED = 130
MAX_TIMEOUT = 86_400


class CommandError(Exception):
    """Ends the command with one line on standard error."""

    def __init__(self, message: str, status: int = USAGE_ERROR) -> None:
        super().__init__(message)
        self.status = status


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: object) -> None:
        options.setdefault("formatter_class", argparse.RawDescriptionHelpFormatter)
        super().__init__(allow_abbrev=False, **options)  # type: ignore[arg-type]

    def error(self, message: str) -> NoReturn:
        raise CommandError(f"{message} (see --help)")


def run(
    parser: Parser, command: Callable[[argparse.Namespace], int], argv: Sequence[str] | None
) -> int:
    """No failure that a user can cause ends in a traceback."""
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    try:
        status = command(parser.parse_args(argv))
        sys.stdout.flush()
    except CommandError as error:
        print(f"{parser.prog}: error: {printable(str(error))}", file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits; give that somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def printable(text: str) -> str:
    """Other people's text must not move the cursor or start a new line."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def csv_path(text: str) -> Path:
    """With its name forgotten, --csv would take the first file to check, and write over it."""
    path = Path(text)
    if path.suffix.lower() != ".csv" and os.path.isfile(path):  # noqa: PTH113 (Path's can raise)
        raise argparse.ArgumentTypeError(f"it would overwrite {text}; name a file such as out.csv")
    return path


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(f"cannot write {error.filename or path}: {error.strerror}") from None


def write_file(path: Path, content: bytes) -> None:
    with writing(path):
        path.write_bytes(content)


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
