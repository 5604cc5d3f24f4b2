"""Finds a team's programs and members in its folder."""

import os
from pathlib import Path
from typing import NamedTuple

from webapp.contest.entrants.entries import command_words
from webapp.contest.teams.authors import members_in
from webapp.course.uploads.archives import read_start
from webapp.course.uploads.decoding import decode
from webapp.exercise.launching import program_arguments
from webapp.support.errors import CommandError
from webapp.support.toml_text import TomlError, parse_toml

ENTRY_FILE = "entry.toml"
SCRIPTS = {"server": "battleserver.py", "player": "battleplayer.py"}
ROLES = (*SCRIPTS, "bot")  # A bot is a player that uses its own input and output.
KNOWN_FILES = (ENTRY_FILE, *SCRIPTS.values())
AUTHORS_FILES = ("authors", "authors.md", "authors.txt", "authors.rst")
MAX_TEXT_BYTES = 4096


class Team(NamedTuple):
    name: str
    members: list[str]
    folder: Path  # Our copy of the folder in which its commands start.
    commands: dict[str, list[str]]  # By role.
    problem: str = ""  # Why none of its programs can be run.


def read_team(name: str, folder: Path) -> Team:
    files = sorted(
        filter(Path.is_file, folder.rglob("*")), key=lambda path: (len(path.parts), path)
    )
    authors = next((path for path in files if path.name.lower() in AUTHORS_FILES), None)
    members = members_in(_text_of(authors)) if authors else []
    try:
        return Team(name, members, *_commands(folder, files))
    except CommandError as error:
        return Team(name, members, folder, {}, str(error))


def _commands(folder: Path, files: list[Path]) -> tuple[Path, dict[str, list[str]]]:
    """Returns the folder in which the commands start, and the commands by role."""
    commands = {}
    if entry_file := _find(ENTRY_FILE, folder, files):
        folder, commands = entry_file.parent, _read_entry_file(entry_file)
        files = [path for path in files if path.is_relative_to(folder)]
    named = {*commands, *["player"] * ("bot" in commands)}
    found = {role: _find(SCRIPTS[role], folder, files) for role in SCRIPTS if role not in named}
    scripts = {role: path for role, path in found.items() if path}
    if scripts and not entry_file:
        folder = Path(os.path.commonpath([path.parent for path in scripts.values()]))
    for role, path in scripts.items():
        commands[role] = program_arguments(path.relative_to(folder).as_posix())
    return folder, commands


def _find(name: str, folder: Path, files: list[Path]) -> Path | None:
    """Returns the file of that name that is nearest to the top."""
    first, second, *_ = *(path for path in files if path.name.lower() == name), None, None
    if first and second and len(first.parts) == len(second.parts):
        both = " and ".join(str(path.relative_to(folder)) for path in (first, second))
        raise CommandError(f"it has both {both}. Delete one, or give the commands in {ENTRY_FILE}.")
    return first


def _read_entry_file(path: Path) -> dict[str, list[str]]:
    form = 'Each line must be like player = "python play.py", for server, player or bot.'
    try:
        settings = parse_toml(_text_of(path))
    except TomlError as error:
        raise CommandError(f"in {ENTRY_FILE}, {error}. {form}") from None
    for role, command in settings.items():
        if role not in ROLES or not isinstance(command, str):
            raise CommandError(f"{ENTRY_FILE} has a wrong line for {role!r}. {form}")
    if {"player", "bot"} <= settings.keys():
        raise CommandError(f"{ENTRY_FILE} has both a player and a bot. Keep one.")
    return {role: command_words(text, f"{role} in {ENTRY_FILE}") for role, text in settings.items()}


def _text_of(path: Path) -> str:
    return decode(read_start(path, MAX_TEXT_BYTES))[0]
