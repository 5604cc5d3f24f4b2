"""Deletes players who have stayed away, with their games. Only the operator can ask for this."""

from pathlib import Path

from webapp.storage.errors import UnavailableError
from webapp.storage.games.deleting import delete_player, delete_seat
from webapp.storage.sqlite.copies import schema_version
from webapp.storage.sqlite.database import Database
from webapp.storage.sqlite.folder import without_migrating
from webapp.storage.sqlite.migrating import LATEST_VERSION


class Pruning:
    """Finds the players whose last visit was before a given time. `run` deletes them."""

    def __init__(self, path: Path, before: float) -> None:
        with without_migrating(path) as connection:
            if schema_version(connection) != LATEST_VERSION:
                raise UnavailableError("the database is from another release. Start this one first")
            connection.execute("PRAGMA journal_mode = WAL")  # A restored backup has no log yet.
        self._database, self._before = Database(path), before
        self.all_players: int = self._database.value("SELECT count(*) FROM players")
        self.players = self._database.column("SELECT id FROM players WHERE seen < ?", before)
        sql = "SELECT game, player FROM seats JOIN players ON id = player WHERE seen < ?"
        self._seats = self._database.rows(sql, before)

    @property
    def games(self) -> int:
        return len({game_id for game_id, _ in self._seats})

    def run(self) -> None:
        """Skips any player who has visited in the meantime."""
        self._database.in_batches(self._delete_seat, self._seats)
        self._database.in_batches(self._delete_player, self.players)

    def _delete_seat(self, seat: tuple[str, str]) -> None:
        game_id, player = seat
        if self._is_away(player):
            delete_seat(self._database, game_id, player)

    def _delete_player(self, player: str) -> None:
        if self._is_away(player):
            delete_player(self._database, player)

    def _is_away(self, player: str) -> bool:
        sql = "SELECT 1 FROM players WHERE id = ? AND seen < ?"
        return self._database.row(sql, player, self._before) is not None
