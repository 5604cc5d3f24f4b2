"""Detects when the database's files are deleted, moved or replaced while in use.

SQLite finds its write-ahead log by name. It keeps writing to a database that has been deleted,
and would copy the log into any file that takes the database's place.
"""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Lock
from weakref import WeakValueDictionary, finalize

from webapp.storage.errors import UnavailableError

FILE_NAME = "battleship.sqlite3"
LOG_FLAGS_AT, USES_LOG, USES_NO_LOG = 18, b"\2\2", b"\1\1"  # These are in the file's header.

Identity = tuple[int, int] | None


def identity_of(path: str | Path) -> Identity:
    try:
        status = os.stat(path)  # noqa: PTH116 (Path's is several times slower)
    except OSError:
        return None
    return status.st_dev, status.st_ino


@contextmanager
def locked(path: Path, wait: float) -> Iterator[None]:
    """Locks a file against other processes, on any platform. The lock ends if its process dies."""
    with closing(sqlite3.connect(path, timeout=wait)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


class DatabaseFile:
    def __init__(self, path: Path) -> None:
        self.path, self.log = path, f"{path}-wal"
        self._file = path.open("rb")
        self._identity = identity_of(path)
        finalize(self, self._file.close).atexit = False  # Closing connections still need the file.

    @property
    def _log_flags(self) -> bytes:
        if sys.platform == "win32":  # Windows has no `pread`, but reopening is safe there.
            with self.path.open("rb") as file:
                return file.read(LOG_FLAGS_AT + len(USES_LOG))[LOG_FLAGS_AT:]
        return os.pread(self._file.fileno(), len(USES_LOG), LOG_FLAGS_AT)

    @property
    def has_moved(self) -> bool:
        return identity_of(self.path) != self._identity

    @property
    def is_a_backup(self) -> bool:
        return self._log_flags == USES_NO_LOG

    def check(self) -> None:
        if self.has_moved:
            fate = "replaced" if self.path.exists() else "deleted or moved"
            raise UnavailableError(f"{self.path} was {fate} while in use")
        if self._log_flags != USES_LOG:
            raise UnavailableError(f"{self.path} was overwritten while in use")

    def drop_foreign_log(self, wait: float) -> None:
        """Removes a log that belongs to a database file that has been replaced."""
        if self.has_foreign_log:
            with locked(self.path.with_name("restoring.lock"), wait):
                for suffix in ("-shm", "-wal"):
                    if self.has_foreign_log:  # Another worker may have removed it already.
                        with suppress(FileNotFoundError):
                            Path(f"{self.path}{suffix}").unlink()

    @property
    def has_foreign_log(self) -> bool:
        # The order matters: SQLite marks a file as using a log before it creates the log.
        return bool(identity_of(self.log)) and self._log_flags != USES_LOG


_opened: WeakValueDictionary[tuple[Path, Identity], DatabaseFile] = WeakValueDictionary()
_opening = Lock()


def open_file(path: Path) -> DatabaseFile:
    """Opens a file once per process. Closing a second handle would drop SQLite's locks on it."""
    with _opening:
        file = _opened.get(key := (path.resolve(), identity_of(path))) or DatabaseFile(key[0])
        return _opened.setdefault(key, file)


class WatchedConnection(sqlite3.Connection):
    """A connection that never copies its log into a file that has replaced its database."""

    file: DatabaseFile | None = None
    log: Identity = None

    def watch(self, file: DatabaseFile) -> None:
        """Call this after the connection's first read, which opens the log."""
        self.file, self.log = file, identity_of(file.log)

    def check(self) -> None:
        if self.file is None:
            return
        has_its_log = identity_of(self.file.log) == self.log
        try:
            self.file.check()
        except UnavailableError:
            with suppress(sqlite3.Error, OSError):
                if self.file.has_moved:  # Copy the log into the moved file.
                    self.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                elif self.file.is_a_backup and has_its_log:  # The log's database is gone.
                    os.truncate(self.file.log, 0)
            raise
        if not has_its_log:
            raise UnavailableError(f"{self.file.log} was deleted while in use")

    def __del__(self) -> None:
        # Closing copies the log, and the server may stop before a request notices a replaced file.
        with suppress(UnavailableError, ValueError):
            self.check()
