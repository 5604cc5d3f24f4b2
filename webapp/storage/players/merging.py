"""Moves one player's rows to another. `play.merging` settles the games that both have a part in."""

from webapp.storage.sqlite.database import Database

# Where both have a row that must be unique, the host's stays.
OWNED = ("devices", "seats", "links", "attempts", "session_values", "receipts", "spare_advisers")


class Merger:
    """Use within one transaction. The `guest` becomes part of the `host`."""

    def __init__(self, database: Database, host: str, guest: str) -> None:
        self._database = database
        self._host, self._guest = host, guest

    def games_between(self) -> list[str]:
        rows = self._database.rows(
            "SELECT game FROM seats WHERE player IN (?, ?) GROUP BY game HAVING count(*) = 2",
            self._host,
            self._guest,
        )
        return [game_id for (game_id,) in rows]

    def keep_one_seat(self, game_id: str) -> None:
        self._database.change("UPDATE links SET side = 0 WHERE game = ? AND side = 1", game_id)
        self._database.change("DELETE FROM seats WHERE game = ? AND side = 1", game_id)

    def drop_later_attempts(self) -> list[str]:
        """Where both tried one fleet, keep the first to end or else the first begun.

        Returns the games of the others.
        """
        rows = self._database.rows(
            "SELECT later.rowid, later.game FROM attempts AS later JOIN attempts AS first "
            "ON (first.day, first.challenge) IS (later.day, later.challenge) "
            "AND (first.finished IS NULL, coalesce(first.finished, first.begun), first.rowid) "
            "< (later.finished IS NULL, coalesce(later.finished, later.begun), later.rowid) "
            "WHERE later.player IN (?, ?) AND first.player IN (?, ?)",
            *(self._host, self._guest) * 2,
        )
        for row, _ in rows:
            self._database.change("DELETE FROM attempts WHERE rowid = ?", row)
        return [game_id for _, game_id in rows if game_id]

    def move_everything(self) -> None:
        self._move_adviser()
        for table in OWNED:
            sql = f"UPDATE OR IGNORE {table} SET player = ? WHERE player = ?"  # noqa: S608
            self._database.change(sql, self._host, self._guest)
        self._database.change("DELETE FROM players WHERE id = ?", self._guest)

    def _move_adviser(self) -> None:
        """If both have a game with it, the guest's is put by."""
        change, host, guest = self._database.change, self._host, self._guest
        if change("UPDATE OR IGNORE advisers SET player = ? WHERE player = ?", host, guest):
            return
        if row := self._database.row("SELECT version FROM advisers WHERE player = ?", guest):
            # Past both versions, so that neither browser's open page changes the wrong game.
            change("UPDATE advisers SET version = version + ? WHERE player = ?", row[0], host)
            change(
                "INSERT INTO spare_advisers SELECT player, record FROM advisers WHERE player = ?",
                guest,
            )
