"""Finds the teams in a folder or zip, and copies each team's work to a folder of its own."""

from pathlib import Path

from webapp.bots.shooting.strategies import STRATEGIES
from webapp.contest.teams.team import KNOWN_FILES, Team, read_team
from webapp.contest.teams.unpacking import unpack
from webapp.course.uploads.archives import ArchiveError, is_archive, is_hidden
from webapp.support.errors import CommandError

MAX_TEAMS = 200
TEAM_FILES, TEAM_MEGABYTES = 5000, 100
ZIP_FILES, ZIP_MEGABYTES = 100_000, 1000


def gather_teams(source: Path, workspace: Path) -> list[Team]:
    try:
        folder = source
        if not source.is_dir():
            unpack(source, folder := workspace / "zip", ZIP_FILES, ZIP_MEGABYTES)
        archives = _archives_in(folder)
        if len(archives) == 1 and _wraps_the_teams(archives[0], source):
            archives = _archives_in(archives[0])
    except ArchiveError as error:
        raise CommandError(f"{source}: {error}") from None
    except OSError as error:
        raise CommandError(f"{source}: {error.strerror}") from None
    if len(archives) > MAX_TEAMS:
        raise CommandError(
            f"{source} has {len(archives):,} folders; the limit is {MAX_TEAMS} teams"
        )
    if not any(map(_programs_in, archives)):
        raise CommandError(
            f"{source} holds no team: it needs a folder for each team, "
            "with battleserver.py, battleplayer.py or entry.toml in it"
        )
    teams: dict[str, Team] = {}
    for number, archive in enumerate(archives):
        name = archive.name if archive.is_dir() else archive.stem
        while name in STRATEGIES or name in teams:
            name += " (team)"
        teams[name] = _copied_team(name, archive, workspace / f"team-{number}")
    return list(teams.values())


def _archives_in(folder: Path) -> list[Path]:
    names = sorted(path.name for path in folder.iterdir() if is_archive(path))
    return [folder / name for name in names if not is_hidden(name) and name != "__pycache__"]


def _wraps_the_teams(only: Path, source: Path) -> bool:
    """A zip that was made from a folder has that folder at its top."""
    if not only.is_dir() or any((only / name).exists() for name in KNOWN_FILES):
        return False
    # One team has each file once, even if its server and its player are in two folders.
    names = [name for each in _archives_in(only) for name in _programs_in(each)]
    return len(names) > len(set(names)) or only.name == source.stem


def _programs_in(archive: Path) -> set[str]:
    """A zip is not opened yet, so it may hold any of them."""
    if archive.is_file():
        return set(KNOWN_FILES)
    return {path.name.lower() for path in archive.rglob("*")} & set(KNOWN_FILES)


def _copied_team(name: str, archive: Path, copy: Path) -> Team:
    try:
        unpack(archive, copy, TEAM_FILES, TEAM_MEGABYTES)
    except ArchiveError as error:
        return Team(name, copy, [], {}, [f"Its files cannot be copied. {error}"])
    return read_team(name, copy)
