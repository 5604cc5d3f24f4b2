"""One player's games. Every write names the version that it read, and fails if that is stale."""

import secrets
import time
from dataclasses import dataclass, replace
from typing import Any

from webapp.rules.game import SIDES
from webapp.storage.errors import DamagedRecordError, NotFoundError, StaleError, TooManyGamesError
from webapp.storage.players import Player
from webapp.storage.records import Mode, Record, format_record, parse_record

# As a blob, so that bytes that are not text spoil one record and not the query.
SELECT_SEATED = (
    "SELECT id, version, CAST(record AS BLOB), side, updated, invitation, share "
    "FROM seats JOIN games ON id = game "
)


@dataclass(frozen=True)
class Saved:
    """A game as read from one seat."""

    id: str
    version: int
    record: Record
    side: int
    updated: float
    invitation: str | None
    share: str | None

    @classmethod
    def from_row(cls, row: Any) -> "Saved":
        if row is None:
            raise NotFoundError
        game_id, version, record, *rest = row
        return cls(game_id, version, parse_record(record.decode(errors="replace")), *rest)


def new_secret() -> str:
    """For a link that must not be guessed."""
    return secrets.token_urlsafe(16)


class Games:
    def __init__(self, player: Player, max_games: int) -> None:
        self._player = player
        self._database = player.database
        self._max_games = max_games

    def load(self, game_id: str) -> Saved:
        return self._one("id = ? AND player = ?", game_id, self._player.key)

    def invited_to(self, invitation: str) -> Saved:
        """The game behind a link, from any seat that is left in it."""
        return self._one("invitation = ?", invitation)

    def shared_as(self, share: str) -> Saved:
        return self._one("share = ?", share)

    def _one(self, condition: str, *values: str) -> Saved:
        return Saved.from_row(self._database.row(f"{SELECT_SEATED} WHERE {condition}", *values))

    def version(self, game_id: str) -> int | None:
        """Without reading the record. None unless the game is this player's."""
        row = self._database.row(
            "SELECT version FROM seats JOIN games ON id = game WHERE id = ? AND player = ?",
            game_id,
            self._player.key,
        )
        return None if row is None else int(row[0])

    def in_progress(self) -> dict[str, Saved | None]:
        """By id, latest first. A damaged game is None."""
        games: dict[str, Saved | None] = {}
        for row in self._database.rows(
            f"{SELECT_SEATED} WHERE player = ? AND finished IS NULL ORDER BY updated DESC",
            self._player.key,
        ):
            try:
                games[row[0]] = Saved.from_row(row)
            except DamagedRecordError:
                games[row[0]] = None
        return games

    def create(self, record: Record) -> str:
        with self._database.transaction():
            game_id = self._insert(record, new_secret() if record.mode is Mode.FRIEND else None)
            self._seat(game_id, 0)
        return game_id

    def save(self, saved: Saved, record: Record) -> None:
        with self._database.transaction():
            self._update(saved, record)

    def join(self, saved: Saved, record: Record) -> None:
        with self._database.transaction():
            self._update(saved, record)
            self._seat(saved.id, 1)

    def rematch(self, saved: Saved, record: Record) -> str:
        """A new game with the same two seats. Raises NotFoundError if the other is empty."""
        with self._database.transaction():
            game_id = self._insert(record, None)
            self._update(saved, replace(saved.record, rematch=game_id))
            self._seat(game_id, saved.side)
            if not self._database.change(
                "INSERT INTO seats (game, side, player) "
                "SELECT ?, side, player FROM seats WHERE game = ? AND side != ?",
                game_id,
                saved.id,
                saved.side,
            ):
                raise NotFoundError
        return game_id

    def discard(self, saved: Saved) -> None:
        if not self._database.change(
            "DELETE FROM games WHERE id = ? AND version = ?", saved.id, saved.version
        ):
            raise StaleError

    def leave(self, game_id: str) -> None:
        """Give up the seat without reading the game: the way out of a damaged one."""
        self._database.change(
            "DELETE FROM seats WHERE game = ? AND player = ?", game_id, self._player.key
        )

    def _insert(self, record: Record, invitation: str | None) -> str:
        game_id = secrets.token_hex(8)
        self._database.change(
            "INSERT INTO games VALUES (?, 1, ?, ?, 'new', ?)",
            game_id,
            format_record(record),
            time.time(),
            invitation,
        )
        return game_id

    def _seat(self, game_id: str, side: int) -> None:
        key = self._player.key
        (playing,) = self._database.row(
            "SELECT count(*) FROM seats WHERE player = ? AND finished IS NULL", key
        )
        if playing >= self._max_games:
            raise TooManyGamesError(playing)
        self._player.renew()
        self._database.change(
            "INSERT INTO seats (game, side, player) VALUES (?, ?, ?)", game_id, side, key
        )

    def _update(self, saved: Saved, record: Record) -> None:
        now = time.time()
        if not self._database.change(
            "UPDATE games SET version = version + 1, record = ?, updated = ?, stage = ? "
            "WHERE id = ? AND version = ?",
            format_record(record),
            now,
            "over" if record.over else "under way" if record.game.shots else "new",
            saved.id,
            saved.version,
        ):
            raise StaleError
        if record.over and not saved.record.over:
            for side in SIDES:
                self._database.change(
                    "UPDATE seats SET finished = ?, opponent = ?, result = ?, moves = ?, "
                    "set_aside = ? WHERE game = ? AND side = ?",
                    now,
                    record.level if record.mode is Mode.COMPUTER else record.mode,
                    _result(record, side),
                    len(record.game.views[side].shots),
                    record.set_aside,
                    saved.id,
                    side,
                )


def _result(record: Record, side: int) -> str:
    if record.absent is not None:
        return "closed"
    return "won" if record.winner == side else "lost"
