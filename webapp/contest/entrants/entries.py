"""The bench's flags for outside bots, and the entries that they describe."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import NamedTuple

from webapp.bots.shooting.strategies import STRATEGIES
from webapp.cli.arguments import add_timeout
from webapp.exercise.launching import split_command, to_start
from webapp.support.errors import CommandError

SERVER = "{server}"
MAX_NAME = 40


class Entry(NamedTuple):
    name: str
    words: list[str]
    folder: Path
    origin: int  # Its number for the first row and column.
    given_server: bool  # It has battleserver.py written into it.
    timeout: float

    @property
    def starts_a_server(self) -> bool:
        return self.given_server or any(SERVER in word for word in self.words)

    @property
    def hears_names(self) -> bool:
        """The exercise's server names the ship at every hit, and its players may rely on that."""
        return self.starts_a_server and not re.search("--names[= ]sunk", " ".join(self.words))


def add_entry_flags(parser: ArgumentParser) -> None:
    about = "This runs their code, and is no sandbox. See docs/contest.md."
    group = parser.add_argument_group("other people's bots", about)
    for flag, value, kind, meaning in (
        ("--bot", "NAME=COMMAND", _named, f"enter a program; {SERVER} is a server for it to start"),
        ("--bot-folder", "NAME=FOLDER", _named, "that entry runs in this folder"),
        ("--bot-zero-based", "NAME", str.strip, "that entry counts rows and columns from 0"),
        ("--bot-server", "NAME", str.strip, "that entry starts battleserver.py by that name"),
    ):
        group.add_argument(
            flag, action="append", default=[], type=kind, metavar=value, help=meaning
        )
    add_timeout(group, "a move")


def _named(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    name = name.strip()
    if not (name and equals):
        raise ArgumentTypeError(f"{text!r} must begin with the entry's name and =")
    if len(name) > MAX_NAME or not name.isprintable():
        raise ArgumentTypeError(f"a name is up to {MAX_NAME} printable characters, unlike {name!r}")
    return name, value


def read_entries(options: Namespace) -> list[Entry]:
    names, folders = [name for name, _ in options.bot], dict(options.bot_folder)
    for name in (*folders, *options.bot_zero_based, *options.bot_server):
        if name not in names:
            raise CommandError(f"no --bot is named {name!r}")
    entries = []
    for name, command in options.bot:
        if name in STRATEGIES or names.count(name) > 1:
            owner = "one of our strategies" if name in STRATEGIES else "two entries"
            raise CommandError(f"{name!r} is the name of {owner}: give each --bot its own")
        folder = Path(folders.get(name, ".")).expanduser()
        if not folder.is_dir():
            raise CommandError(f"{folder}, where {name} is to run, is not a folder")
        program, *flags = split_command(command, f"the command of {name}")
        words, origin = [*to_start(program), *flags], int(name not in options.bot_zero_based)
        given_server = name in options.bot_server
        entries.append(Entry(name, words, folder.resolve(), origin, given_server, options.timeout))
    return entries
