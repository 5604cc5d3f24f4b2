"""The database's files on disk, and whether they are still the ones that were opened.

SQLite finds its write-ahead log by name. It goes on writing to a file that has been deleted, and
would replay the log into whatever file takes its place.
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
LOG_FLAGS_AT, USES_LOG, USES_NO_LOG = 18, b"\2\2", b"\1\1"  # In the file's header.

Identity = tuple[int, int] | None


def identity_of(path: str | Path) -> Identity:
    try:
        status = os.stat(path)  # noqa: PTH116 (Path's is several times slower)
    except OSError:
        return None
    return status.st_dev, status.st_ino


@contextmanager
def locked(path: Path, wait: float) -> Iterator[None]:
    """Against other processes, and on every platform. A process that dies lets go."""
    with closing(sqlite3.connect(path, timeout=wait)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


class DatabaseFile:
    def __init__(self, path: Path) -> None:
        self.path, self.log = path, f"{path}-wal"
        self._file = path.open("rb")
        self._identity = identity_of(path)
        finalize(self, self._file.close).atexit = False  # Connections still need it as they close.

    @property
    def _log_flags(self) -> bytes:
        if sys.platform == "win32":  # It has no `pread`, but there a file may be opened again.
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
        """Remove a log that was left by the file that this one replaced."""
        if self.has_foreign_log:
            with locked(self.path.with_name("restoring.lock"), wait):
                for suffix in ("-shm", "-wal"):
                    if self.has_foreign_log:  # Another worker may have been here first.
                        with suppress(FileNotFoundError):
                            Path(f"{self.path}{suffix}").unlink()

    @property
    def has_foreign_log(self) -> bool:
        # In this order: a file is marked as using a log before its log is made.
        return bool(identity_of(self.log)) and self._log_flags != USES_LOG


_opened: WeakValueDictionary[tuple[Path, Identity], DatabaseFile] = WeakValueDictionary()
_opening = Lock()


def open_file(path: Path) -> DatabaseFile:
    """One for each process, since closing a second would drop all of SQLite's locks on the file."""
    with _opening:
        file = _opened.get(key := (path.resolve(), identity_of(path))) or DatabaseFile(key[0])
        return _opened.setdefault(key, file)


class WatchedConnection(sqlite3.Connection):
    """Keeps its log out of a file that has taken the place of its own."""

    file: DatabaseFile | None = None
    log: Identity = None

    def watch(self, file: DatabaseFile) -> None:
        """Call once it has read something, and so has opened the log."""
        self.file, self.log = file, identity_of(file.log)

    def check(self) -> None:
        if self.file is None:
            return
        has_its_log = identity_of(self.file.log) == self.log
        try:
            self.file.check()
        except UnavailableError:
            with suppress(sqlite3.Error, OSError):
                if self.file.has_moved:  # The log goes into its own file, wherever that now is.
                    self.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                elif self.file.is_a_backup and has_its_log:  # Its own file is no more.
                    os.truncate(self.file.log, 0)
            raise
        if not has_its_log:
            raise UnavailableError(f"{self.file.log} was deleted while in use")

    def __del__(self) -> None:
        # The server may be stopped before any request has noticed, and closing copies the log.
        with suppress(UnavailableError, ValueError):
            self.check()
