"""Describes the programs that are entered in a contest."""

from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from webapp.bots.shooting.strategies import STRATEGIES
from webapp.contest.entrants.confinement import Launcher, Unconfined
from webapp.exercise.conventions import STANDARD, Convention
from webapp.exercise.launching import program_arguments, split_command
from webapp.support.errors import CommandError

SERVER = "{server}"


class Entry(NamedTuple):
    name: str
    words: list[str]
    folder: Path
    given_server: bool  # True if the program starts battleserver.py by that name.
    timeout: float
    launcher: Launcher = Unconfined()
    convention: Convention = STANDARD
    prompt: str = "> "  # What the player expects its server to print before each shot.

    @property
    def starts_a_server(self) -> bool:
        return self.given_server or any(SERVER in word for word in self.words)


def command_words(command: str, what: str) -> list[str]:
    program, *arguments = split_command(command, what)
    return [*program_arguments(program), *arguments]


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
        words = command_words(command, f"the command of {name}")
        entry = Entry(name, words, folder.resolve(), name in flags.bot_server, flags.timeout)
        origin = 0 if name in flags.bot_zero_based else 1
        entries.append(entry._replace(convention=Convention(origin)))
    return entries
