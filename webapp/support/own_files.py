"""Remembers which files we wrote, so that a command never overwrites someone's work."""

import hashlib
import json
from pathlib import Path

from webapp.support.errors import CommandError
from webapp.support.output_files import check_writable, write_file, writing
from webapp.support.terminal import printable

RECORD = ".battleship-written.json"
NAMED_BY_THE_USER = "user"  # The owner of a file such as --csv's, which any later run may replace.


def owner_of(*facts: object) -> str:
    """Identifies what a file is about. It is a hash, so that the record reveals no paths."""
    return _digest(json.dumps(facts).encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class OwnFiles:
    """A folder's hidden record of the owner and the content of each file that we wrote there."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: dict[str, tuple[str, str]]
        try:
            stored = json.loads((folder / RECORD).read_bytes())
            self.files = {
                name: (owner, digest)
                for name, (owner, digest) in stored.items()
                if Path(name).name == name
            }
        except (OSError, ValueError, TypeError, AttributeError):
            self.files = {}  # Without a record, no file is ours, so nothing is overwritten.

    def may_replace(self, name: str, owner: str) -> bool:
        """Checks that we wrote the file for `owner`, and that it is unchanged or deleted."""
        path = self.folder / name
        if name not in self.files or self.files[name][0] != owner or path.is_symlink():
            return False
        try:
            return self.files[name][1] == _digest(path.read_bytes())
        except OSError as error:
            return isinstance(error, FileNotFoundError)

    def write(self, name: str, owner: str, content: bytes) -> None:
        write_file(self.folder / name, content)
        self.files[name] = owner, _digest(content)

    def save(self) -> None:
        write_file(self.folder / RECORD, json.dumps(self.files, indent=1).encode())


def check_replaceable(*paths: Path | None) -> None:
    """Lets a command fail before its long work, if it may not write one of its files."""
    named = [path for path in paths if path]
    for path in named:
        _check_one(path)
        if not _is_device(path) and sum(path.resolve() == other.resolve() for other in named) > 1:
            raise CommandError(
                printable(f"{path} is named for two outputs. Give each its own file")
            )


def _is_device(path: Path) -> bool:
    """A device, such as /dev/stdout, needs no record."""
    return path.exists() and not path.is_file()


def _check_one(path: Path) -> None:
    """Fails unless the file is new, is empty, or is unchanged since we wrote it."""
    check_writable(path)
    with writing(path):
        real = path.resolve()
        if not (path.is_file() and path.stat().st_size):
            return
    if not OwnFiles(real.parent).may_replace(real.name, NAMED_BY_THE_USER):
        message = (
            f"will not overwrite {path}: it was edited, or Battleship did not write it. "
            "Choose another name, or delete the file."
        )
        raise CommandError(printable(message))


def replace_file(path: Path, content: bytes) -> None:
    """Writes a file that the user named, if that destroys nothing."""
    _check_one(path)
    if _is_device(path):
        write_file(path, content)
        return
    real = path.resolve()
    own = OwnFiles(real.parent)
    own.write(real.name, NAMED_BY_THE_USER, content)
    own.save()
