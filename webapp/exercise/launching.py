"""From a command as someone typed it to the words that start it. No shell is involved."""

import os
import shlex
import sys
from pathlib import Path

import webapp
from webapp.support.errors import CommandError

HOME = Path(webapp.__file__).resolve().parent.parent
OUR_SERVER = [
    sys.executable,
    "-I",  # So that nothing in the current folder can stand in for our modules.
    "-c",
    "import sys; sys.path.append(sys.argv.pop(1)); "
    "from webapp.cli.battleserver import main; sys.exit(main())",
    str(HOME),
]


def split_command(text: str, what: str) -> list[str]:
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":
        words.escape = ""  # There, a backslash is part of a path.
    try:
        split = list(words)
    except ValueError as error:
        raise CommandError(f"{what} cannot be read: {error}") from None
    if not split:
        raise CommandError(f"{what} is empty")
    return split


def to_start(program: str) -> list[str]:
    return [sys.executable, program] if program.endswith(".py") else [program]


def to_start_server(program: str) -> list[str]:
    if is_our_server(program):
        return OUR_SERVER
    if program.endswith(".py") and not Path(program).is_file():
        raise CommandError(f"cannot start {program}: there is no such file")
    return to_start(program)


def is_our_server(program: str) -> bool:
    """A file that exists wins over our own server, unless it is our own server."""
    path = Path(program)
    if program.endswith(".py") and path.is_file():
        return is_our_script(path)
    return program in ("battleserver", "battleserver.py")


def is_our_script(path: Path) -> bool:
    return path.name == "battleserver.py" and path.resolve().parent == HOME
