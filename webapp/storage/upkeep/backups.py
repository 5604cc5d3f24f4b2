"""Backs up the database while the server is running."""

import hashlib
import re
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from webapp.storage.sqlite.copies import write_copy
from webapp.storage.sqlite.folder import without_migrating


def back_up(source: Path, target: Path) -> None:
    with without_migrating(source) as connection:
        write_copy(connection, target)


def back_up_to_folder(source: Path, folder: Path, keep: int | None) -> tuple[Path, list[Path]]:
    """Adds a copy, and removes all but the last `keep` copies of this same database.

    Returns the new copy and the removed ones. The copies are numbered, because a wrong clock
    would put dates in the wrong order.
    """
    with without_migrating(source) as connection:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        database_id = _database_id(connection)
        prefix = f"battleship-{database_id or 'unknown'}"
        earlier = _copies_in(folder, prefix)
        number = earlier[-1][0] + 1 if earlier else 1
        target = folder / f"{prefix}-{number:04}-{datetime.now(UTC):%Y-%m-%d}.sqlite3"
        write_copy(connection, target)
    copies = [path for _, path in earlier] + [target]
    removed = copies[:-keep] if keep and database_id else []
    for path in removed:
        path.unlink(missing_ok=True)
    return target, removed


def _database_id(connection: sqlite3.Connection) -> str | None:
    """Derives an id from the random secret that each database gets. Release 1.0.0 had none."""
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'daily_secret'").fetchone():
        return None
    (secret,) = connection.execute("SELECT CAST(secret AS BLOB) FROM daily_secret").fetchone()
    return hashlib.sha256(secret).hexdigest()[:10]


def _copies_in(folder: Path, prefix: str) -> list[tuple[int, Path]]:
    """Returns each copy with its number, oldest first. A file that was renamed is left out."""
    name = re.compile(rf"{prefix}-(\d+)-\d+-\d+-\d+\.sqlite3")
    return sorted(
        (int(found[1]), path) for path in folder.iterdir() if (found := name.fullmatch(path.name))
    )
