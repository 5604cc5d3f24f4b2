"""The player whom a browser's cookie identifies, and that player's session values."""

import json
import secrets
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.json import decode

from webapp.rules.match import Level
from webapp.storage.errors import DamagedRecordError
from webapp.storage.sqlite.database import Database
from webapp.storage.values import DAY, Natural, Timestamp, convert_or_none, reporting_damage

# A device's use is stored at most this often, so that viewing a page seldom causes a write.
NOTE_USE_SECONDS = 10 * 60
# The types of the site's own session values. A value of the wrong type counts as missing.
VALUE_TYPES: dict[str, Any] = {
    "level": Level,
    "setup": dict[str, str],
    "hotseats": Natural,
    "muted": bool,
}


class BrowserKind(NamedTuple):
    browser: str | None = None  # Such as "Firefox".
    system: str | None = None  # Such as "Android".


class CurrentPlayer:
    """A player has no row until something is stored, so a visitor who only looks uses no disk."""

    def __init__(self, database: Database, device: str, kind: BrowserKind) -> None:
        self.database = database
        self.device, self.kind = device, kind
        self.renewed = False
        self._used: float | None = None  # When this device was last used. `key` looks it up.

    @property
    def key(self) -> str:
        """The player's id, or "" if unknown. It is not cached: another request can change it."""
        row = self.database.row("SELECT player, used FROM devices WHERE id = ?", self.device)
        self._used = row and (convert_or_none(row[1], Timestamp) or 0.0)
        return str(row[0]) if row else ""

    def note_visit(self) -> bool:
        """Renews a known player at their first visit of the day. Returns True if they are known."""
        if self._used is None and not self.key:
            return False
        used, now = self._used or 0, self.database.now()
        if used // DAY != now // DAY:
            with self.database.transaction():
                if self.key:  # Another request may have unlinked this device.
                    self.renew()
        elif abs(now - used) >= NOTE_USE_SECONDS:
            sql = "UPDATE devices SET used = ?, browser = ?, system = ? WHERE id = ?"
            self.database.change(sql, now, *self.kind, self.device)
        return True

    def renew(self) -> None:
        """Stores the player and device as seen now, and renews the cookie. Needs a transaction."""
        key, now = self.key or secrets.token_hex(16), self.database.now()
        self.database.change(
            "INSERT INTO players (id, seen) VALUES (?, ?) "
            "ON CONFLICT (id) DO UPDATE SET seen = excluded.seen",
            key,
            now,
        )
        sql = "REPLACE INTO devices (id, player, used, browser, system) VALUES (?, ?, ?, ?, ?)"
        self.database.change(sql, self.device, key, now, *self.kind)
        self.renewed, self._used = True, now

    def names(self) -> list[str]:
        return self.database.column("SELECT name FROM session_values WHERE player = ?", self.key)

    def get_value(self, name: str) -> Any:
        """Raises KeyError if the value is missing or damaged."""
        sql = "SELECT value FROM session_values WHERE player = ? AND name = ?"
        text = self.database.value(sql, self.key, name)
        with suppress(DamagedRecordError), reporting_damage():
            return decode(text, type=VALUE_TYPES.get(name, Any))
        raise KeyError(name)

    def set_value(self, name: str, value: object) -> None:
        """Each value has its own row, so overlapping requests keep each other's changes."""
        with suppress(KeyError):
            if self.get_value(name) == value:
                return
        with self.database.transaction():
            self.renew()
            sql = "REPLACE INTO session_values (player, name, value) VALUES (?, ?, ?)"
            self.database.change(sql, self.key, name, json.dumps(value))

    def forget(self, name: str) -> None:
        sql = "DELETE FROM session_values WHERE player = ? AND name = ?"
        self.database.change(sql, self.key, name)


class PlayerStore:
    """The base of the classes that read and write the current player's rows."""

    def __init__(self, player: CurrentPlayer) -> None:
        self._player = player
        self._database = player.database
        self.transaction = player.database.transaction
        self.in_batches = player.database.in_batches
