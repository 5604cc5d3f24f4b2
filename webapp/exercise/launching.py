"""Turns a command that a user typed into the arguments that start it, without a shell."""

import os
import shlex
import sys
from pathlib import Path

from webapp.support.errors import CommandError

PROJECT_FOLDER = Path(__file__).resolve().parents[2]  # The folder that holds the webapp package.
OUR_SERVER = [
    sys.executable,
    "-I",  # Files in the current folder must not replace our modules.
    "-c",
    "import sys; sys.path.append(sys.argv.pop(1)); "
    "from webapp.cli.main import battleserver; sys.exit(battleserver())",
    str(PROJECT_FOLDER),
]


def split_command(text: str, what: str) -> list[str]:
    """Splits a command into words. `what` names the command in an error message."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":
        words.escape = ""  # On Windows, a backslash is part of a path.
    try:
        split = list(words)
    except ValueError as error:
        raise CommandError(f"{what} cannot be read: {error}") from None
    if not split:
        raise CommandError(f"{what} is empty")
    return split


def program_arguments(program: str) -> list[str]:
    return [sys.executable, program] if program.endswith(".py") else [program]


def server_arguments(program: str) -> list[str]:
    if is_our_server(program):
        return OUR_SERVER
    if program.endswith(".py") and not Path(program).is_file():
        raise CommandError(f"cannot start {program}: there is no such file")
    return program_arguments(program)


def is_our_server(program: str) -> bool:
    """Checks if the name means our server. Another existing file with that name comes first."""
    path = Path(program)
    if program.endswith(".py") and path.is_file():
        return is_our_script(path)
    return program in ("battleserver", "battleserver.py")


def is_our_script(path: Path) -> bool:
    return path.name == "battleserver.py" and path.resolve().parent == PROJECT_FOLDER
