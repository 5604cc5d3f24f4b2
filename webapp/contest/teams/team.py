"""Finds a team's programs and members in its folder."""

import os
from pathlib import Path
from typing import NamedTuple

from webapp.contest.entrants.entries import SERVER_FILE, command_words
from webapp.contest.teams.authors import members_in
from webapp.course.uploads.archives import read_start
from webapp.course.uploads.decoding import decode
from webapp.exercise.launching import program_arguments
from webapp.support.errors import CommandError
from webapp.support.toml_text import TomlError, parse_toml

ENTRY_FILE = "entry.toml"
SCRIPTS = {"server": SERVER_FILE.name, "player": "battleplayer.py"}
ROLES = (*SCRIPTS, "bot")  # A bot is a player that uses its own input and output.
KNOWN_FILES = (ENTRY_FILE, *SCRIPTS.values())
AUTHORS_FILES = ("authors", "authors.md", "authors.txt", "authors.rst")
ENTRY_FORM = 'Each line must be like player = "python play.py", for server, player or bot.'
MAX_TEXT_BYTES = 4096


class Command(NamedTuple):
    words: list[str]
    start: Path  # The folder in which it starts, within the team's folder.


class Team(NamedTuple):
    name: str
    folder: Path  # Our copy, which no entry can reach.
    members: list[str]
    commands: dict[str, Command]  # By role.
    problems: list[str]  # Each says what to change.


class _Files:
    """A team's files, by their paths within its folder. Those nearest to the top come first."""

    def __init__(self, folder: Path) -> None:
        paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        self.folder, self.paths = folder, sorted(paths, key=lambda path: (len(path.parts), path))

    def named(self, *names: str) -> list[Path]:
        found = [path for path in self.paths if path.name.lower() in names]
        return [path for path in found if len(path.parts) == len(found[0].parts)]

    def text_of(self, path: Path) -> str:
        return decode(read_start(self.folder / path, MAX_TEXT_BYTES))[0]


def read_team(name: str, folder: Path) -> Team:
    files = _Files(folder)
    authors = "".join(map(files.text_of, files.named(*AUTHORS_FILES)[:1]))
    team = Team(name, folder, members_in(authors), {}, [])
    for path in files.named(ENTRY_FILE)[:1]:
        _read_entry_file(team, files.text_of(path), path.parent)
    for role, script in SCRIPTS.items():
        if role not in team.commands and not (role == "player" and "bot" in team.commands):
            _find_script(team, role, files.named(script))
    return team


def _read_entry_file(team: Team, text: str, start: Path) -> None:
    """Adds the commands that are right, and a problem for each that is not."""
    try:
        settings = parse_toml(text)
    except TomlError as error:
        team.problems.append(f"In {ENTRY_FILE}, {error}. {ENTRY_FORM}")
        return
    if "player" in settings and settings.pop("bot", None):
        team.problems.append(f"{ENTRY_FILE} has a player, so its bot was left out. Keep one.")
    for role, command in settings.items():
        try:
            if role not in ROLES or not isinstance(command, str):
                raise CommandError(f"the line for {role!r} was left out")
            team.commands[role] = Command(command_words(command, role), start)
        except CommandError as error:
            team.problems.append(f"In {ENTRY_FILE}, {error}. {ENTRY_FORM}")


def _find_script(team: Team, role: str, found: list[Path]) -> None:
    if len(found) == 1:
        team.commands[role] = Command(program_arguments(found[0].name), found[0].parent)
    elif found:
        both = f"{found[0].as_posix()} and {found[1].as_posix()}"
        team.problems.append(f"It has both {both}. Delete one, or name one in {ENTRY_FILE}.")
    else:
        script = SCRIPTS[role]
        team.problems.append(f"It has no {script}. Add one, or give its command in {ENTRY_FILE}.")


def server_file_of(team: Team) -> Path:
    """Returns the file that the team's player would start as its server."""
    words, start = team.commands.get("server", ([], Path()))
    for word in [*words[:1], *(word for word in words if word.endswith(".py"))]:
        path = Path(os.path.normpath(team.folder / start / word))  # Our copy has no links.
        if path.is_relative_to(team.folder) and os.path.isfile(path):  # noqa: PTH113 (Path's can raise)
            return path.relative_to(team.folder)
    return team.commands["player"].start / SERVER_FILE
