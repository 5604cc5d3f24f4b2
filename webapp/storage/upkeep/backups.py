"""Makes a consistent copy of the database while the server is running."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.database import reporting_failure
from webapp.storage.sqlite.files import FILE_NAME, locked
from webapp.storage.sqlite.migrating import as_it_is

UNFINISHED = ".battleship-backup-"  # A folder with this prefix holds an unfinished copy.
IN_USE = "in-use.lock"


def back_up(source: Path, target: Path) -> None:
    """Copies the database to `target`. If it fails, it leaves no partial file."""
    _clear_abandoned(target.parent)
    with (
        as_it_is(source) as connection,
        TemporaryDirectory(prefix=UNFINISHED, dir=target.parent) as folder,
        locked(Path(folder, IN_USE), wait=1),
    ):
        copy = Path(folder, FILE_NAME)
        connection.execute("VACUUM INTO ?", (str(copy),))
        copy.chmod(0o600)
        with copy.open("r+b") as written:
            os.fsync(written.fileno())
        copy.replace(target)


def _clear_abandoned(folder: Path) -> None:
    """Removes the folders of killed backups. A running backup holds a lock on its folder."""
    for unfinished in folder.glob(f"{UNFINISHED}*"):
        with suppress(UnavailableError, OSError):
            with reporting_failure(), locked(unfinished / IN_USE, wait=0):
                pass
            shutil.rmtree(unfinished)
