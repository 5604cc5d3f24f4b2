"""Notices when the database file is deleted, replaced or overwritten. SQLite itself does not."""

import os
import sys
from pathlib import Path
from weakref import WeakValueDictionary, finalize

from webapp.storage.errors import UnavailableError

FILE_NAME = "battleship.sqlite3"
LOG_FLAG_AT, USES_LOG = 18, b"\2"  # The file's header says if it uses a write-ahead log.

Identity = tuple[int, int] | None


def identity_of(path: Path) -> Identity:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


class DatabaseFile:
    def __init__(self, path: Path) -> None:
        self.path, self.log = path, Path(f"{path}-wal")
        self._identity = identity_of(path)
        self._file = path.open("rb", buffering=0)
        finalize(self, self._file.close).atexit = False  # The last checkpoint needs the file.

    @property
    def has_moved(self) -> bool:
        return identity_of(self.path) != self._identity

    @property
    def uses_log(self) -> bool:
        """A live database always does, and a backup never does."""
        if sys.platform == "win32":  # Windows has no `pread`, but reopening is safe there.
            with self.path.open("rb") as file:
                return file.read(LOG_FLAG_AT + 1)[LOG_FLAG_AT:] == USES_LOG
        return os.pread(self._file.fileno(), 1, LOG_FLAG_AT) == USES_LOG

    def check(self) -> None:
        if self.has_moved:
            fate = "replaced" if self.path.exists() else "deleted or moved"
            raise UnavailableError(f"{self.path} was {fate} while in use")
        if not self.uses_log:
            raise UnavailableError(f"{self.path} was overwritten while in use")


_opened: WeakValueDictionary[tuple[Path, Identity], DatabaseFile] = WeakValueDictionary()


def open_file(path: Path) -> DatabaseFile:
    """Opens a file once per process. Closing a second handle would drop SQLite's locks on it."""
    key = path.resolve(), identity_of(path)
    return _opened.get(key) or _opened.setdefault(key, DatabaseFile(key[0]))
