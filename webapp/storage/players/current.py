"""The player that a browser's cookie leads to, and the small values kept for them."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from webapp.rules.match import Level
from webapp.storage.errors import DamagedRecordError
from webapp.storage.sqlite.database import Database
from webapp.storage.upkeep.timekeeping import DAY
from webapp.storage.values import if_sound, moment, reading, text, whole

# A use is written down no more often than this, so that looking at a page seldom writes.
NOTE_USE_SECONDS = 10 * 60
# How each of the site's own values is read. One that is damaged counts as never stored.
VALUES: dict[str, Callable[[Any], Any]] = {
    "level": Level,
    "setup": lambda fields: {text(name): text(value) for name, value in fields.items()},
    "hotseats": whole,
}


class CurrentPlayer:
    """Has no row until something is stored, so a visitor who only looks costs no disk."""

    def __init__(self, database: Database, device: str) -> None:
        self.database = database
        self.device = device
        self.renewed = False
        self._used: float | None = None  # When this device last was, once it is looked up.

    @property
    def key(self) -> str:
        """Empty for a stranger. Never kept: another request may link or unlink this device."""
        row = self.database.row("SELECT player, used FROM devices WHERE id = ?", self.device)
        self._used = row and (if_sound(moment, row[1]) or 0.0)
        return str(row[0]) if row else ""

    def note_visit(self) -> bool:
        """Renews a known player at their first visit of the day. Returns whether they are known."""
        if self._used is None and not self.key:
            return False
        used, now = self._used or 0, self.database.now()
        if used // DAY != now // DAY:
            with self.database.transaction():
                if self.key:  # Not if it has been unlinked meanwhile.
                    self.renew()
        elif abs(now - used) >= NOTE_USE_SECONDS:
            self.database.change("UPDATE devices SET used = ? WHERE id = ?", now, self.device)
        return True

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
        self.renewed, self._used = True, now

    def names(self) -> list[str]:
        rows = self.database.rows("SELECT name FROM session_values WHERE player = ?", self.key)
        return [name for (name,) in rows]

    def get_value(self, name: str) -> Any:
        row = self.database.row(
            "SELECT value FROM session_values WHERE player = ? AND name = ?", self.key, name
        )
        with suppress(DamagedRecordError), reading():
            value = json.loads(row[0])
            return VALUES[name](value) if name in VALUES else value
        raise KeyError(name)

    def set_value(self, name: str, value: object) -> None:
        """A row for each value, so that overlapping requests do not undo each other's."""
        with suppress(KeyError):
            if self.get_value(name) == value:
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
