"""The player that a browser's cookie leads to, and the small values kept for them."""

import json
import secrets
from contextlib import suppress
from typing import Any

from webapp.storage.database import Database


class Player:
    """Has no row until something is stored, so a visitor who only looks costs no disk."""

    def __init__(self, database: Database, device: str) -> None:
        self.database = database
        self.device = device
        self.renewed = False
        self.last_used: float | None = None  # Of this device, if it was looked up and is known.

    @property
    def key(self) -> str:
        """Empty for a stranger. Never kept: another request may link or unlink this device."""
        key, self.last_used = self.database.row(
            "SELECT player, used FROM devices WHERE id = ?", self.device
        ) or ("", None)
        return str(key)

    def renew(self) -> None:
        """Call within a transaction. The cookie's year starts again too."""
        key, now = self.key or secrets.token_hex(16), self.database.now()
        self.database.change(
            "INSERT INTO players (id, seen) VALUES (?, ?) "
            "ON CONFLICT (id) DO UPDATE SET seen = excluded.seen",
            key,
            now,
        )
        self.database.change(
            "REPLACE INTO devices (id, player, used) VALUES (?, ?, ?)", self.device, key, now
        )
        self.renewed, self.last_used = True, now

    def names(self) -> list[str]:
        rows = self.database.rows("SELECT name FROM session_values WHERE player = ?", self.key)
        return [name for (name,) in rows]

    def recall(self, name: str) -> Any:
        row = self.database.row(
            "SELECT value FROM session_values WHERE player = ? AND name = ?", self.key, name
        )
        with suppress(TypeError, ValueError):
            return json.loads(row[0])
        raise KeyError(name)

    def remember(self, name: str, value: object) -> None:
        """A row for each value, so that overlapping requests do not undo each other's."""
        with suppress(KeyError):
            if self.recall(name) == value:
                return
        with self.database.transaction():
            self.renew()
            self.database.change(
                "REPLACE INTO session_values (player, name, value) VALUES (?, ?, ?)",
                self.key,
                name,
                json.dumps(value),
            )

    def forget(self, name: str) -> None:
        self.database.change(
            "DELETE FROM session_values WHERE player = ? AND name = ?", self.key, name
        )
