"""Puts a backup in the place of the database, and keeps the database that it replaces."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.connections import connect, exclusive_lock, reporting_failure
from webapp.storage.sqlite.copies import next_numbered, scratch_file, verify
from webapp.storage.sqlite.files import FILE_NAME
from webapp.storage.sqlite.folder import SERVER_LOCK
from webapp.storage.sqlite.migrating import check_not_newer


def restore(backup: Path, folder: Path) -> Path | None:
    """Returns where the replaced database now is, or None if there was none."""
    if not backup.is_file():
        raise UnavailableError(
            "it is a folder; name one file in it" if backup.is_dir() else "there is no such file"
        )
    folder.mkdir(0o700, parents=True, exist_ok=True)
    live = folder / FILE_NAME
    with reporting_failure(), _no_server(folder), scratch_file(folder) as copy:
        shutil.copyfile(backup, copy)
        if Path(f"{backup}-wal").exists():  # A copy of a whole data folder can have one.
            shutil.copyfile(f"{backup}-wal", f"{copy}-wal")
        check_not_newer(verify(copy))
        if sys.platform != "win32" and os.geteuid() == 0:
            os.chown(copy, folder.stat().st_uid, folder.stat().st_gid)
        kept = next_numbered(folder, "replaced")
        for suffix in ("", "-wal", "-shm"):
            if (old := Path(f"{live}{suffix}")).exists():
                old.replace(f"{kept}{suffix}")
        copy.replace(live)
    return kept if kept.exists() else None


@contextmanager
def _no_server(folder: Path) -> Iterator[None]:
    """Raises UnavailableError if a server is using the folder, and keeps one from starting."""
    with ExitStack() as locks:
        try:
            locks.enter_context(exclusive_lock(folder / SERVER_LOCK, wait=0))
            # Servers of older releases lock only the database.
            with closing(connect(folder / FILE_NAME, wait=0)) as probe:
                probe.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            # Any other error means a missing or damaged database, which is the reason to restore.
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise UnavailableError(f"a server is using {folder}. Stop it first") from None
        yield
