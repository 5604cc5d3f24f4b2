"""Copies the write-ahead log into the database file soon after each write, and at exit.

People back up by copying that one file, so it must not stay out of date.
"""

import os
import sqlite3
from contextlib import suppress
from threading import RLock, Timer

from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.connections import connect
from webapp.storage.sqlite.files import DatabaseFile, identity_of

DELAY_SECONDS = 1.0


class Checkpointer:
    """It keeps two connections open, so it can reach the file even after the file is moved."""

    def __init__(self, file: DatabaseFile) -> None:
        file.check()
        self._file = file
        self._holder, self._copier = connect(file.path), connect(file.path)
        self._log = identity_of(file.log)
        self._running = RLock()  # The garbage collector can call `close` in the middle of `run`.
        self._is_due = False

    def check_files(self) -> None:
        """Raises UnavailableError unless the database and its log are those that were opened."""
        try:
            self._file.check()
        except UnavailableError:
            self.run()
            raise
        if identity_of(self._file.log) != self._log:
            raise UnavailableError(f"{self._file.log} was deleted while in use")

    def schedule(self) -> None:
        """Call this while holding the write lock, so that no checkpoint can miss the write."""
        if not self._is_due:
            self._is_due = True
            self._start_timer()

    def _start_timer(self) -> None:
        timer = Timer(DELAY_SECONDS, self._run_or_retry)
        timer.daemon = True
        timer.start()

    def _run_or_retry(self) -> None:
        if not self.run() and self._is_due:
            self._start_timer()

    def close(self) -> None:
        """When the last connection to a database closes, SQLite removes the log."""
        self.run()
        with self._running:
            self._is_due = False
            self._holder.close()
            self._copier.close()

    def run(self) -> bool:
        """Returns False if a lock, a long read or a full disk left some of the log uncopied."""
        with self._running, suppress(sqlite3.Error, OSError):
            # SQLite finds a log by its name, so it would apply ours to a file that replaced ours.
            if self._file.has_moved:
                self._copier.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            elif not self._file.uses_log and identity_of(self._file.log) == self._log:
                os.truncate(self._file.log, 0)
            elif self._is_due:
                return self._checkpoint()
            self._is_due = False
            return True
        return False

    def _checkpoint(self) -> bool:
        """Holds the write lock, which SQLite's automatic checkpoints do not take.

        Up to 3.51.2, SQLite can corrupt the file if a write lands just as a checkpoint begins
        (the "WAL-reset bug"). The connection that holds the lock cannot run the checkpoint itself.
        """
        with self._holder:
            self._holder.execute("BEGIN IMMEDIATE")
            busy, pages, copied = self._copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            is_complete = bool(not busy and copied == pages)
            self._is_due = not is_complete
        return is_complete
