"""A player's game with the adviser. Every write names the version that it read."""

from typing import NamedTuple

from webapp.rules.adviser_game import AdviserGame
from webapp.rules.ruleset import CLASSIC
from webapp.storage.errors import DamagedRecordError, StaleError
from webapp.storage.games.records import format_adviser_game, parse_adviser_game
from webapp.storage.players.current import PlayerStore
from webapp.storage.values import Natural, convert_or_none


class SavedAdviserGame(NamedTuple):
    notes: AdviserGame
    version: int  # 0 until something is stored. Undo and a new game raise it too.


def _parse_or_start(record: bytes) -> AdviserGame:
    try:
        return parse_adviser_game(record)
    except DamagedRecordError:
        return AdviserGame.start(CLASSIC)


class AdviserGames(PlayerStore):
    def load(self) -> SavedAdviserGame:
        """Returns a new classic game if none is stored, or if the stored game is damaged."""
        record, version = self._record_and_version()
        return SavedAdviserGame(_parse_or_start(record), version)

    def _record_and_version(self) -> tuple[bytes, int]:
        sql = "SELECT CAST(record AS BLOB), version FROM advisers WHERE player = ?"
        record, version = self._database.row(sql, self._player.key) or (b"", 0)
        return record, convert_or_none(version, Natural) or 0

    def save(self, notes: AdviserGame, version: int) -> None:
        """Raises StaleError unless `version` is the stored version."""
        with self._database.transaction():
            if self._record_and_version()[1] != version:
                raise StaleError
            self._player.renew()
            sql = "REPLACE INTO advisers (player, version, record) VALUES (?, ?, ?)"
            self._database.change(sql, self._player.key, version + 1, format_adviser_game(notes))

    @property
    def spares(self) -> int:
        """The number of other adviser's games that the player got by linking devices."""
        sql = "SELECT count(*) FROM spare_advisers WHERE player = ?"
        return int(self._database.value(sql, self._player.key))

    def switch(self, saved: SavedAdviserGame) -> None:
        """Switches to the next spare game. The current game becomes a spare if it has answers."""
        with self._database.transaction():
            key = self._player.key
            sql = "SELECT rowid, CAST(record AS BLOB) FROM spare_advisers WHERE player = ?"
            spare = self._database.row(f"{sql} ORDER BY rowid", key)
            if spare is None:
                raise StaleError
            rowid, record = spare
            self.save(_parse_or_start(record), saved.version)
            if saved.notes.view.shots:
                current = format_adviser_game(saved.notes)
                self._database.insert("spare_advisers", player=key, record=current)
            self._database.change("DELETE FROM spare_advisers WHERE rowid = ?", rowid)
