"""A player's game with the adviser. Like any game, it has a version that a write names."""

from typing import NamedTuple

from webapp.rules.adviser_game import AdviserGame
from webapp.rules.ruleset import CLASSIC
from webapp.storage.errors import StaleError
from webapp.storage.games.records import format_adviser_game, parse_adviser_game
from webapp.storage.players.current import CurrentPlayer
from webapp.storage.values import if_sound, whole

NEW_GAME = AdviserGame.start(CLASSIC)  # With nothing stored, or nothing readable.


class SavedAdviserGame(NamedTuple):
    notes: AdviserGame
    # 0 until something is stored. It runs on through Undo and new games, so it never repeats.
    version: int


class Adviser:
    def __init__(self, player: CurrentPlayer) -> None:
        self._player = player
        self._database = player.database

    def load(self) -> SavedAdviserGame:
        record, version = self._stored()
        return SavedAdviserGame(if_sound(parse_adviser_game, record) or NEW_GAME, version)

    def _stored(self) -> tuple[bytes, int]:
        record, version = self._database.row(
            "SELECT CAST(record AS BLOB), version FROM advisers WHERE player = ?", self._player.key
        ) or (b"", 0)
        return record, if_sound(whole, version) or 0

    def save(self, notes: AdviserGame, version: int) -> None:
        """`version` is the one that was read."""
        with self._database.transaction():
            if self._stored()[1] != version:
                raise StaleError
            self._player.renew()
            self._database.change(
                "REPLACE INTO advisers (player, version, record) VALUES (?, ?, ?)",
                self._player.key,
                version + 1,
                format_adviser_game(notes),
            )

    @property
    def spares(self) -> int:
        """Games that were put by when two players with one each were merged."""
        sql = "SELECT count(*) FROM spare_advisers WHERE player = ?"
        return int(self._database.row(sql, self._player.key)[0])

    def switch(self, saved: SavedAdviserGame) -> None:
        """Take up the next spare game. The present one is put by, unless it has no answers."""
        with self._database.transaction():
            key = self._player.key
            spare, record = self._database.row(
                "SELECT rowid, CAST(record AS BLOB) FROM spare_advisers "
                "WHERE player = ? ORDER BY rowid",
                key,
            ) or (None, b"")
            if spare is None:
                raise StaleError
            self.save(if_sound(parse_adviser_game, record) or NEW_GAME, saved.version)
            if saved.notes.view.shots:
                sql = "INSERT INTO spare_advisers (player, record) VALUES (?, ?)"
                self._database.change(sql, key, format_adviser_game(saved.notes))
            self._database.change("DELETE FROM spare_advisers WHERE rowid = ?", spare)
