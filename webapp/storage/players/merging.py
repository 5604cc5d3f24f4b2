"""Moves one player's rows to another player. `play.merging` updates the games that they share."""

from datetime import date
from typing import NamedTuple

from webapp.storage.games.attempts import Attempt, parse_attempt
from webapp.storage.games.deleting import delete_game, delete_player
from webapp.storage.sqlite.database import Database
from webapp.storage.values import convert_or_none

# Finds the table and the column of every foreign key that refers to a player.
PLAYER_COLUMNS = """
    SELECT tables.name, keys."from"
    FROM sqlite_master AS tables JOIN pragma_foreign_key_list(tables.name) AS keys
    WHERE tables.type = 'table' AND keys."table" = 'players'
"""
# A win comes first. An unfinished daily comes next, because it can still be won. Resigning a
# challenge shows its fleet, so there a resignation comes next. Of two equal attempts, the better
# one ended first or has more turns.
ATTEMPTS_BEST_FIRST = """
    SELECT attempts.rowid, day, challenge, game, name, result, moves
    FROM attempts LEFT JOIN games ON id = game WHERE player IN (?, ?)
    ORDER BY day DESC, result IS 'won' DESC, (result IS NULL AND game IS NULL),
        (result IS NULL) = (day IS NULL), finished, version DESC, begun
"""


class Clash(NamedTuple):
    """Two attempts at one fleet."""

    day: date | None  # None for a challenge.
    kept: Attempt
    dropped: Attempt
    dropped_row: int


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

    def clashes(self) -> list[Clash]:
        """Finds each fleet that both players tried, and chooses the attempt that counts."""
        best: dict[tuple[object, object], Attempt] = {}
        found = []
        for row, day, challenge, *values in self._database.rows(
            ATTEMPTS_BEST_FIRST, self._host, self._guest
        ):
            attempt = parse_attempt(*values)
            kept = best.setdefault((day, challenge), attempt)
            if kept is not attempt:
                found.append(Clash(convert_or_none(day, date), kept, attempt, row))
        return found

    def drop_attempt(self, clash: Clash) -> None:
        """Deletes an unfinished game too, because its end would show the fleet."""
        self._database.change("DELETE FROM attempts WHERE rowid = ?", clash.dropped_row)
        if clash.dropped.game and clash.dropped.under_way:
            sql = "SELECT 1 FROM games WHERE id = ? AND stage != 'over'"
            if self._database.row(sql, clash.dropped.game):
                delete_game(self._database, clash.dropped.game)

    def drop_attempts_at_own_challenges(self) -> None:
        """The games stay, but a player cannot be their own rival."""
        self._database.change(
            "DELETE FROM attempts WHERE player IN (?, ?) "
            "AND challenge IN (SELECT game FROM seats WHERE player IN (?, ?))",
            *(self._host, self._guest) * 2,
        )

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
