"""Writes a command's output files. A failure to write becomes a CommandError."""

from collections.abc import Iterator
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


def check_writable(path: Path) -> None:
    """Lets a command fail before its long work, not after. A missing file is created empty."""
    with writing(path):
        path.open("a").close()
