"""A player's game with the adviser. Like any game, it has a version that a write names."""

from contextlib import suppress
from typing import NamedTuple

from webapp.rules.notes import Notes
from webapp.rules.ruleset import CLASSIC
from webapp.storage.errors import DamagedRecordError, StaleError
from webapp.storage.players import Player
from webapp.storage.records import format_notes, parse_notes


class SavedNotes(NamedTuple):
    notes: Notes
    # 0 until something is stored. It runs on through Undo and new games, so it never repeats.
    version: int


class Adviser:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._database = player.database

    def load(self) -> SavedNotes:
        record, version = self._database.row(
            "SELECT CAST(record AS BLOB), version FROM advisers WHERE player = ?", self._player.key
        ) or (b"", 0)
        return SavedNotes(_readable(record), version)

    def save(self, notes: Notes, version: int) -> None:
        """`version` is the one that was read."""
        with self._database.transaction():
            self._player.renew()
            if not self._database.change(
                "INSERT INTO advisers (player, version, record) VALUES (?, 1, ?) "
                "ON CONFLICT (player) DO UPDATE SET version = version + 1, "
                "record = excluded.record WHERE version = ?",
                self._player.key,
                format_notes(notes),
                version,
            ):
                raise StaleError

    @property
    def spares(self) -> int:
        """Games that were put by when two players with one each were merged."""
        sql = "SELECT count(*) FROM spare_advisers WHERE player = ?"
        return int(self._database.row(sql, self._player.key)[0])

    def switch(self, saved: SavedNotes) -> None:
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
            self.save(_readable(record), saved.version)
            if saved.notes.view.shots:
                sql = "INSERT INTO spare_advisers (player, record) VALUES (?, ?)"
                self._database.change(sql, key, format_notes(saved.notes))
            self._database.change("DELETE FROM spare_advisers WHERE rowid = ?", spare)


def _readable(record: bytes) -> Notes:
    """With nothing stored, or nothing readable, it is a classic game with no answers."""
    with suppress(DamagedRecordError):
        return parse_notes(record)
    return Notes.start(CLASSIC)
