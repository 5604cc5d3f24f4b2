"""Describes the programs that are entered in a contest."""

import re
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from webapp.bots.shooting.strategies import STRATEGIES
from webapp.exercise.launching import program_arguments, split_command
from webapp.support.errors import CommandError

SERVER = "{server}"


class Entry(NamedTuple):
    name: str
    words: list[str]
    folder: Path
    origin: int  # The program's number for the first row and column.
    given_server: bool  # True if the program starts battleserver.py by that name.
    timeout: float

    @property
    def starts_a_server(self) -> bool:
        return self.given_server or any(SERVER in word for word in self.words)

    @property
    def hears_names(self) -> bool:
        """Checks if every hit names the ship for this entry, as the exercise's server does."""
        return self.starts_a_server and not re.search("--names[= ]sunk", " ".join(self.words))


def make_entries(flags: Namespace) -> list[Entry]:
    """Makes an entry for each --bot. The other --bot-* flags refer to an entry by its name."""
    names, folders = [name for name, _ in flags.bot], dict(flags.bot_folder)
    for name in (*folders, *flags.bot_zero_based, *flags.bot_server):
        if name not in names:
            raise CommandError(f"no --bot is named {name!r}")
    entries = []
    for name, command in flags.bot:
        if name in STRATEGIES or names.count(name) > 1:
            owner = "one of our strategies" if name in STRATEGIES else "two entries"
            raise CommandError(f"{name!r} is the name of {owner}: give each --bot its own")
        folder = Path(folders.get(name, ".")).expanduser()
        if not folder.is_dir():
            raise CommandError(f"{folder}, where {name} is to run, is not a folder")
        program, *arguments = split_command(command, f"the command of {name}")
        words = [*program_arguments(program), *arguments]
        origin = 0 if name in flags.bot_zero_based else 1
        given_server = name in flags.bot_server
        entries.append(Entry(name, words, folder.resolve(), origin, given_server, flags.timeout))
    return entries
