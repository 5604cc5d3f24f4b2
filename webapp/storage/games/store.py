"""One player's games. Every write names the version that it read, and fails if that is stale."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from msgspec import convert

from webapp.rules.match import Match, Person
from webapp.storage.errors import DamagedRecordError, NotFoundError, StaleError, TooManyGamesError
from webapp.storage.games.deleting import delete_game, delete_seat, rematch_changed
from webapp.storage.games.recent import RecentMatches
from webapp.storage.games.records import Modes, format_enemy_fleet, format_match, parse_match
from webapp.storage.games.summaries import Stage, Summary
from webapp.storage.pairing.results import release_players
from webapp.storage.players.current import CurrentPlayer, PlayerStore
from webapp.storage.players.links import LinkKind, Links, LinkTarget
from webapp.storage.values import Natural, Side, Timestamp, convert_or_none, reporting_damage

# The record is read as bytes, so that invalid UTF-8 is refused and not silently replaced.
SELECT_GAMES = (
    "SELECT id, version, CAST(record AS BLOB), side, updated, finished IS NOT NULL, "
    "(SELECT secret FROM links WHERE links.game = id AND kind = 'invitation'), extras "
    "FROM seats JOIN games ON id = game"
)
GameRow = tuple[str, Natural, bytes, Side, Timestamp, int, Any, Natural]


@dataclass(frozen=True)
class SavedGame:
    """A game as it was read from one seat."""

    id: str
    version: int
    match: Match
    side: int
    updated: float
    invitation: str | None
    extras: int = 0  # Counts the changes to the game's pages that are not moves.

    @property
    def seat(self) -> LinkTarget:
        return LinkTarget(self.id, self.side)

    @property
    def page_version(self) -> int:
        return self.version + self.extras


class GameVersion(NamedTuple):
    page_version: Natural
    updated: Timestamp
    due: Timestamp | None


class StoredOffer(NamedTuple):
    game: str
    offered_by: int | None  # This and `ended_by` are sides. Release 1.0.0 stored neither.
    ended_by: int | None


class Games(PlayerStore):
    def __init__(
        self, player: CurrentPlayer, max_games: int, modes: Modes, recent: RecentMatches
    ) -> None:
        super().__init__(player)
        self._max_games = max_games
        self._modes = modes
        self._recent = recent

    def load(self, game_id: str) -> SavedGame:
        return self._load_where("id = ? AND player = ?", game_id, self._player.key)

    def load_any(self, game_id: str) -> SavedGame:
        """Loads any player's game, from either seat."""
        return self._load_where("id = ?", game_id)

    @contextmanager
    def locked(self, game_id: str) -> Iterator[SavedGame]:
        """Loads a game and holds the write lock. Use it for a quick change that must not fail."""
        with self._database.transaction():
            yield self.load(game_id)

    def load_by_link(self, kind: LinkKind, secret: str) -> SavedGame:
        """Loads any player's game from the link's seat, or from any seat if it names none."""
        game_id, side, _ = Links(self._database).follow(kind, secret).target
        return self._load_where("id = ? AND side = coalesce(?, side)", game_id, side)

    def _load_where(self, condition: str, *values: object) -> SavedGame:
        row = self._database.row(f"{SELECT_GAMES} WHERE {condition}", *values)
        if row is None:
            raise NotFoundError
        return self._parse_row(row)

    @reporting_damage()
    def _parse_row(self, row: object) -> SavedGame:
        game_id, version, record, side, updated, finished, secret, extras = convert(row, GameRow)
        match = self._recent.find(record) or parse_match(record, self._modes)
        if match.over != finished or not isinstance(match.seats[side], Person):
            raise DamagedRecordError("the seat disagrees with its game")
        invitation = convert_or_none(secret, str) if match.game.unplaced else None
        return SavedGame(game_id, version, match, side, updated, invitation, extras)

    def version_of(self, game_id: str) -> GameVersion | None:
        """Returns None if the game is not this player's. It does not read the record."""
        sql = "SELECT version + extras, updated, due FROM seats JOIN games ON id = game"
        row = self._database.row(f"{sql} WHERE id = ? AND player = ?", game_id, self._player.key)
        with reporting_damage():
            return None if row is None else convert(row, GameVersion)

    def with_running_clock(self) -> dict[str, float]:
        """Returns the time when each of the player's clocks runs out, by the id of its game."""
        sql = (
            "SELECT game, due FROM devices JOIN seats USING (player) JOIN games ON games.id = game "
            "WHERE devices.id = ? AND finished IS NULL AND typeof(due) = 'real'"
        )
        return dict(self._database.rows(sql, self._player.device))

    def in_progress(self) -> dict[str, SavedGame | None]:
        """Returns the unfinished games by id, latest first. A damaged game is None."""
        sql = f"{SELECT_GAMES} WHERE player = ? AND finished IS NULL ORDER BY updated DESC"
        games: dict[str, SavedGame | None] = {}
        for row in self._database.rows(sql, self._player.key):
            try:
                games[row[0]] = self._parse_row(row)
            except DamagedRecordError:
                games[row[0]] = None
        return games

    def with_enemy_fleet_of(self, match: Match) -> Iterator[SavedGame]:
        """Yields the player's games in which the second side's ships lie as in this match."""
        sql = (
            f"{SELECT_GAMES} WHERE player = ? AND "
            "CASE WHEN json_valid(record) THEN json_extract(record, '$.layouts[1]') END = ?"
        )
        for row in self._database.rows(sql, self._player.key, format_enemy_fleet(match)):
            with suppress(DamagedRecordError):
                yield self._parse_row(row)

    def create(self, match: Match, *, invite: bool) -> str:
        with self._database.transaction():
            game_id = self._insert(match, side=0)
            if invite:
                Links(self._database).ensure(LinkKind.INVITATION, LinkTarget(game_id))
        return game_id

    def create_for(self, players: Sequence[str], summary: Summary) -> str:
        """Creates a game for two players whom the queue or a room has paired."""
        with self._database.transaction():
            game_id = self._insert_game(summary)
            for side, player in enumerate(players):
                self._database.insert("seats", game=game_id, side=side, player=player)
        return game_id

    def save(self, saved: SavedGame, summary: Summary) -> SavedGame:
        """Replaces the match with the one in `summary`. Raises StaleError."""
        now, record = self._database.now(), format_match(summary.match)
        self._recent.add(record.encode(), summary.match)
        with self._database.transaction():
            if not self._database.change(
                "UPDATE games SET version = version + 1, record = ?, updated = ?, stage = ?, "
                "due = ? WHERE id = ? AND version = ?",
                record,
                now,
                summary.stage,
                summary.due,
                saved.id,
                saved.version,
            ):
                raise StaleError
            if summary.stage is Stage.OVER:
                self._store_results(saved.id, summary, now)
                release_players(self._database, saved.id, summary.match)
            # The state of a rematch does not change between its first shot and its end.
            if summary.stage is Stage.OVER or not saved.match.game.volleys:
                rematch_changed(self._database, saved.id)
        return replace(saved, version=saved.version + 1, match=summary.match, updated=now)

    def join(self, saved: SavedGame, summary: Summary) -> None:
        with self._database.transaction():
            self.save(saved, summary)
            self._take_seat(saved.id, 1)

    def offer_rematch(self, saved: SavedGame, match: Match) -> str:
        """Creates a game for the same two players. Raises NotFoundError if the other has left."""
        with self._database.transaction():
            sql = "UPDATE games SET version = version + 1 WHERE id = ? AND version = ?"
            if not self._database.change(sql, saved.id, saved.version):
                raise StaleError
            game_id = self._insert(match, saved.side)
            sql = (
                "INSERT INTO seats (game, side, player) "
                "SELECT ?, side, player FROM seats WHERE game = ? AND side != ?"
            )
            if not self._database.change(sql, game_id, saved.id, saved.side):
                raise NotFoundError
            self._database.insert("rematches", offer=game_id, game=saved.id, offered_by=saved.side)
        return game_id

    def mark_rematch(self, finished: SavedGame, kind: str, game_id: str) -> None:
        """Records a rematch in one browser. Call this inside the transaction that creates it."""
        self._database.insert("rematches", offer=game_id, game=finished.id, kind=kind)

    def unfinished_rematch(self, finished: SavedGame, kind: str) -> str | None:
        sql = (
            "SELECT offer FROM rematches JOIN seats ON seats.game = offer "
            "WHERE rematches.game = ? AND kind = ? AND player = ? AND finished IS NULL"
        )
        return convert_or_none(self._database.value(sql, finished.id, kind, self._player.key), str)

    def latest_offer(self, finished: SavedGame) -> StoredOffer | None:
        sql = "SELECT offer, offered_by, ended_by FROM rematches WHERE game = ? ORDER BY rowid DESC"
        row = self._database.row(sql, finished.id)
        return None if row is None else StoredOffer(*row)

    def offered_after(self, game_id: str) -> str | None:
        """Returns the id of this player's finished game after which `game_id` was offered."""
        sql = (
            "SELECT game FROM rematches JOIN seats USING (game) "
            "WHERE offer = ? AND player = ? AND kind IS NULL"
        )
        return convert_or_none(self._database.value(sql, game_id, self._player.key), str)

    def discard(self, saved: SavedGame) -> None:
        """Deletes the game for both players. Call this inside `locked`."""
        delete_game(self._database, saved.id)
        sql = "UPDATE rematches SET ended_by = ? WHERE offer = ?"
        self._database.change(sql, saved.side, saved.id)

    def leave(self, game_id: str) -> None:
        """Deletes the player's seat without reading the game, so it works for a damaged game."""
        with self._database.transaction():
            delete_seat(self._database, game_id, self._player.key)

    def _insert(self, match: Match, side: int) -> str:
        game_id = self._insert_game(Summary(match, Stage.NEW))
        self._take_seat(game_id, side)
        return game_id

    def _insert_game(self, summary: Summary) -> str:
        game_id, record = secrets.token_hex(8), format_match(summary.match)
        row = {"record": record, "stage": summary.stage, "due": summary.due}
        self._database.insert("games", id=game_id, version=1, updated=self._database.now(), **row)
        return game_id

    def _take_seat(self, game_id: str, side: int) -> None:
        self._player.renew()
        key = self._player.key
        sql = "SELECT count(*) FROM seats WHERE player = ? AND finished IS NULL"
        if (playing := self._database.value(sql, key)) >= self._max_games:
            raise TooManyGamesError(playing)
        self._database.insert("seats", game=game_id, side=side, player=key)

    def _store_results(self, game_id: str, summary: Summary, now: float) -> None:
        sql = (
            "UPDATE seats SET finished = coalesce(finished, ?), mode = ?, level = ?, name = ?, "
            "opponent = ?, result = ?, moves = ?, volleys = ?, set_aside = ?, origin = ? "
            "WHERE game = ? AND side = ?"
        )
        for side, finish in enumerate(summary.finishes):
            self._database.change(sql, now, *finish, game_id, side)
        # An attempt keeps its own copy of the result, because its game can be deleted.
        self._database.change(
            "UPDATE attempts SET (finished, result, moves) = (SELECT finished, result, moves "
            "FROM seats WHERE game = attempts.game AND side = 0) WHERE game = ?",
            game_id,
        )
