"""Creates the schema, or migrates a database to the latest schema."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.connections import connect
from webapp.storage.sqlite.copies import next_numbered, write_copy

SCHEMA = Path(__file__).with_name("schema.sql")
MIGRATIONS = sorted(SCHEMA.with_name("migrations").glob("*.sql"))  # The first makes schema 2.
LATEST_VERSION = len(MIGRATIONS) + 1

logger = logging.getLogger(__name__)


def migrate(path: Path) -> None:
    """Only one process may call this at a time."""
    with closing(connect(path, wait=20)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        check_not_newer(version)
        connection.execute("PRAGMA journal_mode = WAL")
        if version == 0:
            _run(connection, [SCHEMA])
        elif version < LATEST_VERSION:
            copy = next_numbered(path.parent, f"before-schema-{LATEST_VERSION}")
            write_copy(connection, copy)
            try:
                _run(connection, MIGRATIONS[version - 1 :])
            except sqlite3.Error:
                copy.unlink()  # Nothing changed, and each restart would add another copy.
                raise
            logger.warning("Kept a copy of the database, at schema %d, in %s", version, copy)
            logger.warning("Migrated the database from schema %d to %d", version, LATEST_VERSION)


def _run(connection: sqlite3.Connection, scripts: list[Path]) -> None:
    """Runs the scripts as one transaction. If one fails, closing the connection rolls it back."""
    sql = "\n".join(script.read_text("utf-8") for script in scripts)
    connection.executescript(
        f"BEGIN IMMEDIATE; {sql}; PRAGMA user_version = {LATEST_VERSION}; COMMIT"
    )


def check_not_newer(version: int) -> None:
    if version > LATEST_VERSION:
        raise UnavailableError(
            f"the database is from a newer release (schema {version}; this one knows "
            f"{LATEST_VERSION}). Upgrade Battleship, or restore an older backup"
        )
