"""One player's games. Every write names the version that it read, and fails if that is stale."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from webapp.rules.match import Match, Person
from webapp.storage.errors import DamagedRecordError, NotFoundError, StaleError, TooManyGamesError
from webapp.storage.games.records import Modes, format_match, parse_match
from webapp.storage.games.summaries import Stage, Summary
from webapp.storage.players.current import CurrentPlayer
from webapp.storage.players.links import LinkKind, Links, LinkTarget
from webapp.storage.values import if_sound, moment, text, whole

# As a blob, so that bytes that are not text are refused, and not read as something else.
SELECT_SEATED = (
    "SELECT id, version, CAST(record AS BLOB), side, updated, finished, "
    "(SELECT secret FROM links WHERE links.game = id AND kind = 'invitation') "
    "FROM seats JOIN games ON id = game "
)


@dataclass(frozen=True)
class SavedGame:
    """A game as read from one seat."""

    id: str
    version: int
    match: Match
    side: int
    updated: float
    invitation: str | None

    @property
    def seat(self) -> LinkTarget:
        return LinkTarget(self.id, self.side)


class GameVersion(NamedTuple):
    version: int
    updated: float


class StoredOffer(NamedTuple):
    game: str
    offered_by: int | None  # A side, as is `ended_by`. Release 1 kept neither.
    ended_by: int | None


class Games:
    def __init__(self, player: CurrentPlayer, max_games: int, modes: Modes) -> None:
        self._player = player
        self._database = player.database
        self._max_games = max_games
        self._modes = modes

    def load(self, game_id: str) -> SavedGame:
        return self._one("id = ? AND player = ?", game_id, self._player.key)

    @contextmanager
    def locked(self, game_id: str) -> Iterator[SavedGame]:
        """For a quick change that must not lose a race: nobody else writes until it is done."""
        with self._database.transaction():
            yield self.load(game_id)

    def load_by_link(self, kind: LinkKind, secret: str) -> SavedGame:
        """Anyone's game, from the seat that a link names or else from any that is left."""
        game_id, side, _ = Links(self._database).follow(kind, secret).target
        return self._one("id = ? AND side = coalesce(?, side)", game_id, side)

    def _one(self, condition: str, *values: object) -> SavedGame:
        row = self._database.row(f"{SELECT_SEATED} WHERE {condition}", *values)
        if row is None:
            raise NotFoundError
        return self._saved(row)

    def _saved(self, row: Any) -> SavedGame:
        game_id, version, record, side, updated, finished, invitation = row
        match, side = parse_match(record, self._modes), whole(side, most=1)
        if match.over != (finished is not None) or not isinstance(match.seats[side], Person):
            raise DamagedRecordError("the seat disagrees with its game")
        invitation = if_sound(text, invitation) if match.game.unplaced else None
        return SavedGame(text(game_id), whole(version), match, side, moment(updated), invitation)

    def version_of(self, game_id: str) -> GameVersion | None:
        """Without reading the record. None unless the game is this player's."""
        row = self._database.row(
            "SELECT version, updated FROM seats JOIN games ON id = game "
            "WHERE id = ? AND player = ?",
            game_id,
            self._player.key,
        )
        return None if row is None else GameVersion(whole(row[0]), moment(row[1]))

    def in_progress(self) -> dict[str, SavedGame | None]:
        """By id, latest first. A damaged game is None."""
        games: dict[str, SavedGame | None] = {}
        for row in self._database.rows(
            f"{SELECT_SEATED} WHERE player = ? AND finished IS NULL ORDER BY updated DESC",
            self._player.key,
        ):
            games[row[0]] = if_sound(self._saved, row)
        return games

    def create(self, match: Match, *, invite: bool) -> str:
        with self._database.transaction():
            game_id = self._insert(match)
            self._seat(game_id, 0)
            if invite:
                Links(self._database).ensure(LinkKind.INVITATION, LinkTarget(game_id))
        return game_id

    def save(self, saved: SavedGame, summary: Summary) -> SavedGame:
        with self._database.transaction():
            return self._update(saved, summary)

    def join(self, saved: SavedGame, summary: Summary) -> None:
        with self._database.transaction():
            self._update(saved, summary)
            self._seat(saved.id, 1)

    def offer_rematch(self, saved: SavedGame, match: Match) -> str:
        """A new game with the same two seats. Raises NotFoundError if the other is empty."""
        with self._database.transaction():
            if not self._database.change(
                "UPDATE games SET version = version + 1 WHERE id = ? AND version = ?",
                saved.id,
                saved.version,
            ):
                raise StaleError
            game_id = self._insert(match)
            self._seat(game_id, saved.side)
            if not self._database.change(
                "INSERT INTO seats (game, side, player) "
                "SELECT ?, side, player FROM seats WHERE game = ? AND side != ?",
                game_id,
                saved.id,
                saved.side,
            ):
                raise NotFoundError
            self._database.change(
                "INSERT INTO rematches (offer, game, offered_by) VALUES (?, ?, ?)",
                game_id,
                saved.id,
                saved.side,
            )
        return game_id

    def latest_offer(self, finished: SavedGame) -> StoredOffer | None:
        row = self._database.row(
            "SELECT offer, offered_by, ended_by FROM rematches WHERE game = ? ORDER BY rowid DESC",
            finished.id,
        )
        return None if row is None else StoredOffer(*row)

    def offered_after(self, game_id: str) -> str | None:
        """This player's finished game that `game_id` is, or was, a rematch of."""
        row = self._database.row(
            "SELECT game FROM rematches JOIN seats USING (game) WHERE offer = ? AND player = ?",
            game_id,
            self._player.key,
        )
        return None if row is None else str(row[0])

    def discard(self, saved: SavedGame) -> None:
        """Call while it is `locked`."""
        self._database.change("DELETE FROM games WHERE id = ?", saved.id)
        self._database.change(
            "UPDATE rematches SET ended_by = ? WHERE offer = ?", saved.side, saved.id
        )

    def leave(self, game_id: str) -> None:
        """Give up the seat without reading the game: the way out of a damaged one."""
        self._database.change(
            "DELETE FROM seats WHERE game = ? AND player = ?", game_id, self._player.key
        )

    def _insert(self, match: Match) -> str:
        game_id = secrets.token_hex(8)
        self._database.change(
            "INSERT INTO games (id, version, record, updated, stage) VALUES (?, 1, ?, ?, ?)",
            game_id,
            format_match(match),
            self._database.now(),
            Stage.NEW,
        )
        return game_id

    def _seat(self, game_id: str, side: int) -> None:
        self._player.renew()
        key = self._player.key
        (playing,) = self._database.row(
            "SELECT count(*) FROM seats WHERE player = ? AND finished IS NULL", key
        )
        if playing >= self._max_games:
            raise TooManyGamesError(playing)
        self._database.change(
            "INSERT INTO seats (game, side, player) VALUES (?, ?, ?)", game_id, side, key
        )

    def _update(self, saved: SavedGame, summary: Summary) -> SavedGame:
        now = self._database.now()
        if not self._database.change(
            "UPDATE games SET version = version + 1, record = ?, updated = ?, stage = ? "
            "WHERE id = ? AND version = ?",
            format_match(summary.match),
            now,
            summary.stage,
            saved.id,
            saved.version,
        ):
            raise StaleError
        for side, finish in enumerate(summary.finishes):
            self._database.change(
                "UPDATE seats SET finished = coalesce(finished, ?), mode = ?, level = ?, name = ?, "
                "opponent = ?, result = ?, moves = ?, volleys = ?, set_aside = ?, origin = ? "
                "WHERE game = ? AND side = ?",
                now,
                *finish,
                saved.id,
                side,
            )
        return replace(saved, version=saved.version + 1, match=summary.match, updated=now)
