"""Describes the programs that are entered in a contest."""

from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from webapp.bots.shooting.strategies import STRATEGIES
from webapp.contest.entrants.confinement import Launcher, Place, Unconfined
from webapp.exercise.conventions import STANDARD, Convention, Prompts
from webapp.exercise.launching import program_arguments, split_command
from webapp.support.errors import CommandError

SERVER = "{server}"
SERVER_FILE = Path("battleserver.py")


class Entry(NamedTuple):
    name: str
    words: list[str]
    place: Place
    server_file: Path | None  # The file in its folder that the program starts as its server.
    timeout: float
    launcher: Launcher = Unconfined()
    # For each game. Otherwise subfolders and large files are linked.
    copies_everything: bool = False
    convention: Convention = STANDARD
    prompts: Prompts = Prompts()

    @property
    def starts_a_server(self) -> bool:
        return bool(self.server_file) or self.is_told_its_server

    @property
    def is_told_its_server(self) -> bool:
        return any(SERVER in word for word in self.words)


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
        server_file = SERVER_FILE if name in flags.bot_server else None
        entry = Entry(name, words, Place(folder.resolve()), server_file, flags.timeout)
        origin = 0 if name in flags.bot_zero_based else 1
        entries.append(entry._replace(convention=Convention(origin)))
    return entries
