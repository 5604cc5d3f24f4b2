"""Writes a command's output files. A failure to write becomes a CommandError."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from webapp.support.errors import CommandError


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns an OSError in the block into a CommandError that names the file."""
    try:
        yield
    except OSError as error:
        raise CommandError(f"cannot write {error.filename or path}: {error.strerror}") from None


def write_file(path: Path, content: bytes) -> None:
    with writing(path):
        path.write_bytes(content)


def write_new_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes nothing if any of the files exists."""
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        raise CommandError(f"{folder / taken[0]} exists, so nothing was written. Name a new folder")
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            with (folder / name).open("xb") as file:
                file.write(content)


def check_writable(path: Path) -> None:
    """Lets a command fail before its long work, not after."""
    with writing(path):
        is_new = not os.path.lexists(path)
        path.open("a").close()
        if is_new:
            path.unlink()
