"""Where each of a player's latest forms led, so that sending one again does nothing more."""

from webapp.storage.players.current import CurrentPlayer

RECEIPTS_KEPT = 100


class IdempotencyKeys:
    def __init__(self, player: CurrentPlayer) -> None:
        self._player = player
        self._database = player.database

    def find(self, form: str) -> str | None:
        row = self._database.row(
            "SELECT location FROM receipts WHERE player = ? AND form = ?", self._player.key, form
        )
        location = str(row[0]) if row else ""
        return location if location.startswith("/") and location.isprintable() else None

    def keep(self, form: str, location: str) -> None:
        """Call within the transaction that made the change."""
        key = self._player.key
        self._database.change(
            "REPLACE INTO receipts (player, form, location) "
            "SELECT id, ?, ? FROM players WHERE id = ?",
            form,
            location,
            key,
        )
        self._database.change(
            "DELETE FROM receipts WHERE rowid IN "
            "(SELECT rowid FROM receipts WHERE player = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            key,
            RECEIPTS_KEPT,
        )
