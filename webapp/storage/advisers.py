"""A player's one game with the adviser. Like any game, it has a version that a write names."""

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
        """With nothing stored, or nothing readable, it is a classic game with no answers."""
        record, version = self._database.row(
            "SELECT CAST(record AS BLOB), version FROM advisers WHERE player = ?", self._player.key
        ) or (b"", 0)
        with suppress(DamagedRecordError):
            return SavedNotes(parse_notes(record), version)
        return SavedNotes(Notes.start(CLASSIC), version)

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
