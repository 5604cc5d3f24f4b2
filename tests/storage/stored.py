"""What the storage tests share: frozen databases, and players who need no web pages."""

import sqlite3
from contextlib import closing
from pathlib import Path

from webapp.storage.sqlite.files import FILE_NAME

RELEASES = Path(__file__).parent / "releases"


def load_dump(folder, name, then=""):
    """Creates a database from a file in `releases`, and then runs the SQL in `then`."""
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        connection.executescript((RELEASES / name).read_text("utf-8") + then)
