"""Copies the teams' files out of a folder or zip, within limits."""

import os
from pathlib import Path, PurePath

from webapp.course.uploads.archives import ArchiveError, Quota, opened

MEGABYTE = 1024 * 1024


def unpack(source: Path, target: Path, max_files: int, max_megabytes: int) -> None:
    """Raises ArchiveError. Hidden files, such as .git, are left out."""
    too_many = f"It has over {max_files:,} files. Leave out what the programs do not need."
    too_large = f"It is over {max_megabytes:,} MB. Leave out what the programs do not need."
    files, room = Quota(max_files, too_many), Quota(max_megabytes * MEGABYTE, too_large)
    target.mkdir(parents=True)
    with opened(source, Quota(max_files, too_many), Quota(room.left, too_large)) as members:
        for member in members:
            files.spend()
            if PurePath(member.path).anchor or _leads_outside(source, member.path):
                continue
            path = target / member.path  # It has no "..", because that counts as hidden.
            try:
                if member.path.endswith("/"):
                    path.mkdir(parents=True, exist_ok=True)
                    continue
                content = member.read(room.left + 1)
                room.spend(len(content))
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                path.chmod(0o700)  # A zip does not always say which files are programs.
            except OSError as error:
                raise ArchiveError(f"{member.path}: {error.strerror}.") from None


def _leads_outside(source: Path, name: str) -> bool:
    """A link must not bring in another team's work, or one of the organiser's files."""
    path = source / name
    return os.path.islink(path) and not (  # noqa: PTH114 (Path's can raise)
        os.path.isfile(path) and path.resolve().is_relative_to(source.resolve())  # noqa: PTH113
    )
