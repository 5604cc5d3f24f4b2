"""Stores where a player's latest forms redirected to, so that a repeated form acts only once."""

from webapp.storage.players.current import PlayerStore

RECEIPTS_KEPT = 100


class IdempotencyKeys(PlayerStore):
    def find(self, form: str) -> str | None:
        """Returns the address that the form redirected to, if it has been sent before."""
        sql = "SELECT location FROM receipts WHERE player = ? AND form = ?"
        location = str(self._database.value(sql, self._player.key, form))
        return location if location.startswith("/") and location.isprintable() else None

    def keep(self, form: str, location: str) -> None:
        """Call this inside the transaction that made the form's change."""
        key = self._player.key
        sql = (
            "REPLACE INTO receipts (player, form, location) "
            "SELECT id, ?, ? FROM players WHERE id = ?"
        )
        self._database.change(sql, form, location, key)
        self._database.change(
            "DELETE FROM receipts WHERE rowid IN "
            "(SELECT rowid FROM receipts WHERE player = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            key,
            RECEIPTS_KEPT,
        )
