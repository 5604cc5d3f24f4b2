"""Finds the rows that have changed since a page showed them, whichever process changed them."""

import json
import sqlite3
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from webapp.storage.sqlite.connections import reporting_failure
from webapp.storage.sqlite.database import Database


class RowVersion(NamedTuple):
    table: str  # Any table with the columns `id` and `version`.
    id: str
    version: int


class VersionReader:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._data_version: int | None = None

    @cached_property
    def _connection(self) -> sqlite3.Connection:
        """It needs its own, because `data_version` ignores a connection's own writes."""
        return self._database.connect()

    def has_changed(self) -> bool:
        """Checks if anything has been written since the last call. This is very cheap."""
        before = self._data_version
        with reporting_failure():
            ((self._data_version,),) = self._connection.execute("PRAGMA data_version")
        return bool(self._data_version != before)

    def outdated(self, rows: Iterable[RowVersion]) -> set[RowVersion]:
        """Returns the rows that now have another version, or have been deleted."""
        rows = set(rows)
        for table in {row.table for row in rows}:
            ids = json.dumps([row.id for row in rows if row.table == table])
            sql = f"SELECT ?, id, version FROM {table} WHERE id IN (SELECT value FROM json_each(?))"  # noqa: S608
            with reporting_failure():
                rows.difference_update(self._connection.execute(sql, (table, ids)))
        return rows
