"""Moves one player's rows to another player. `play.merging` updates the games that they share."""

from webapp.storage.games.deleting import delete_player
from webapp.storage.sqlite.database import Database

# Finds the table and the column of every foreign key that refers to a player.
PLAYER_COLUMNS = """
    SELECT tables.name, keys."from"
    FROM sqlite_master AS tables JOIN pragma_foreign_key_list(tables.name) AS keys
    WHERE tables.type = 'table' AND keys."table" = 'players'
"""


class Merger:
    """Merges the `guest` into the `host`. Call all its methods inside one transaction."""

    def __init__(self, database: Database, host: str, guest: str) -> None:
        self._database = database
        self._host, self._guest = host, guest

    def games_between(self) -> list[str]:
        sql = "SELECT game FROM seats WHERE player IN (?, ?) GROUP BY game HAVING count(*) = 2"
        return self._database.column(sql, self._host, self._guest)

    def keep_one_seat(self, game_id: str) -> None:
        """Deletes the second seat of a game between the two players. The first seat remains."""
        self._database.change("UPDATE links SET side = 0 WHERE game = ? AND side = 1", game_id)
        self._database.change("DELETE FROM seats WHERE game = ? AND side = 1", game_id)

    def drop_later_attempts(self) -> list[str]:
        """Where both players tried the same fleet, deletes the later attempt.

        The attempt that ended first is kept or, if neither has ended, the one that began first.
        Returns the game ids of the deleted attempts.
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
        """Where both players have a row that must be unique, the host's row is kept."""
        self._keep_both_adviser_games()
        for table, column in self._database.rows(PLAYER_COLUMNS):
            sql = f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?"  # noqa: S608
            self._database.change(sql, self._host, self._guest)
        delete_player(self._database, self._guest)

    def _keep_both_adviser_games(self) -> None:
        """If both players have a game with the adviser, the guest's game becomes a spare."""
        version = self._database.value("SELECT version FROM advisers WHERE player = ?", self._guest)
        # The sum is above both versions, so a page that is still open cannot change the wrong game.
        sql = "UPDATE advisers SET version = version + ? WHERE player = ?"
        if version is not None and self._database.change(sql, version, self._host):
            sql = "INSERT INTO spare_advisers SELECT player, record FROM advisers WHERE player = ?"
            self._database.change(sql, self._guest)
