"""Makes and verifies copies of a database."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.connections import connect, exclusive_lock, reporting_failure
from webapp.storage.sqlite.files import FILE_NAME

UNFINISHED = ".battleship-backup-"  # A folder with this prefix holds an unfinished copy.
IN_USE = "in-use.lock"


def write_copy(source: sqlite3.Connection, target: Path) -> None:
    """Copies one consistent moment. The copy gets its name only after it has been verified."""
    with scratch_file(target.parent) as copy:
        source.execute("VACUUM INTO ?", (str(copy),))
        verify(copy)
        copy.replace(target)


def verify(copy: Path) -> int:
    """Checks every page and index, and syncs the file to disk. Returns its schema version."""
    copy.chmod(0o600)
    with reporting_failure(), closing(connect(copy)) as connection:
        version = schema_version(connection)
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise UnavailableError(f"the database is damaged ({' '.join(verdict.split())})")
        connection.execute(f"PRAGMA user_version = {version}")  # Any write makes SQLite sync.
    return version


def schema_version(connection: sqlite3.Connection) -> int:
    """Raises UnavailableError unless the database is Battleship's."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    tables = "SELECT count(*) FROM sqlite_master WHERE name IN ('players', 'games', 'seats')"
    if version < 1 or connection.execute(tables).fetchone() != (3,):
        raise UnavailableError("the file is empty, or is not Battleship's database")
    return int(version)


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """Yields a path for an unfinished copy, and cleans up after any process that was killed."""
    for abandoned in folder.glob(f"{UNFINISHED}*"):
        with suppress(sqlite3.Error, OSError):
            with exclusive_lock(abandoned / IN_USE, wait=0):  # A running copy holds this lock.
                pass
            shutil.rmtree(abandoned)
    with (
        TemporaryDirectory(prefix=UNFINISHED, dir=folder) as scratch,
        exclusive_lock(Path(scratch, IN_USE), wait=1),
    ):
        yield Path(scratch, FILE_NAME)


def next_numbered(folder: Path, name: str) -> Path:
    """Returns the first of `name-1.sqlite3`, `name-2.sqlite3` and so on that is not taken."""
    paths = (folder / f"{name}-{number}.sqlite3" for number in count(1))
    # SQLite would apply a log that is left over to any database that gets the same name.
    return next(path for path in paths if not any(folder.glob(f"{path.name}*")))
