"""Opens the data folder, which holds the database and the secret key."""

import logging
import os
import secrets
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.database import Database
from webapp.storage.sqlite.files import FILE_NAME
from webapp.storage.sqlite.migrating import migrate

KEY_FILE = "secret.key"


def open_folder(folder: Path, clock: Callable[[], float] = time.time) -> tuple[Database, str]:
    """Returns the migrated database and the secret key. Creates whatever is missing."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if (folder / KEY_FILE).exists() and not (folder / FILE_NAME).exists():
            logging.getLogger(__name__).warning(
                "%s has lost its database, so an empty one is begun. Is there a backup?", folder
            )
        migrate(folder / FILE_NAME)
        database = Database(folder / FILE_NAME, clock)
        # The database's lock makes workers that start together agree on one key.
        with closing(database), database.transaction():
            key = _key(folder / KEY_FILE)
    except (OSError, UnavailableError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UnavailableError(f"cannot use the data folder {folder}: {cause}") from None
    return database, key


def _key(path: Path) -> str:
    if path.exists() and (key := path.read_text("latin-1").strip()):
        return key
    key = secrets.token_hex(32)
    with os.fdopen(os.open(path, os.O_CREAT | os.O_WRONLY | os.O_TRUNC, 0o600), "w") as file:
        file.write(key)
    return key
