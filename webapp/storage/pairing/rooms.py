"""Rooms and their members."""

import secrets
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from webapp.storage.errors import NotFoundError
from webapp.storage.pairing import presence
from webapp.storage.players.current import PlayerStore
from webapp.storage.players.links import LinkKind, Links, LinkTarget
from webapp.storage.sqlite.versions import RowVersion
from webapp.storage.values import DAY, Natural, Side, Timestamp, convert_or_none

# No two of these look alike on a projector. With no vowel, a code spells no word.
CODE_ALPHABET = "34679BCDFGHJKMNPQRTVWXY"
CODE_LENGTH = 8
CODE_DAYS = 7  # A code stops working when its room has not changed for this long.
ROOMS_LISTED = 10
SELECT_ROOMS = "SELECT id, version, code, host, preset, clock, minutes, locked, ends FROM rooms"
SELECT_MEMBERS = (
    "SELECT members.id, player, name, state, wins, losses, hits, free_since, seen, away, game, "
    "side, opponent, due, "
    "(SELECT secret FROM links WHERE links.game = games.id AND kind = 'watch') "
    "FROM members LEFT JOIN games ON games.id = game"
)


class Room(NamedTuple):
    id: str
    version: Natural
    code: str
    host: str
    preset: Literal["classic", "quick", "russian", "salvo"]
    clock: Annotated[int, Meta(ge=1, le=3600)]
    minutes: Annotated[int, Meta(ge=1, le=10_000)]
    locked: int
    ends: Timestamp | None

    @property
    def row(self) -> RowVersion:
        return RowVersion("rooms", self.id, self.version)


class MemberState(StrEnum):
    PLAYING = "playing"
    PAUSED = "paused"
    REMOVED = "removed"


class Member(NamedTuple):
    id: int
    player: str
    name: str
    state: MemberState
    wins: Natural
    losses: Natural
    hits: Natural
    free_since: Timestamp
    seen: Timestamp
    away: presence.Away
    game: str | None
    side: Side | None
    opponent: int | None
    due: Timestamp | None  # When the clock of their game runs out.
    watch: str | None  # The secret of their game's link for watchers.


class Rooms(PlayerStore):
    def create(self, preset: str, clock: int, minutes: int) -> str:
        room_id = secrets.token_urlsafe(16)
        code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
        with self._database.transaction():
            self._player.renew()
            row = {"code": code, "host": self._player.key, "updated": self._database.now()}
            settings = {"preset": preset, "clock": clock, "minutes": minutes}
            self._database.insert("rooms", id=room_id, version=1, **row, **settings)
        return room_id

    def load(self, room_id: str) -> Room:
        for room in self._select("id = ?", room_id):
            return room
        raise NotFoundError

    def with_code(self, code: str) -> Room | None:
        oldest = self._database.now() - CODE_DAYS * DAY
        return next(iter(self._select("code = ? AND updated > ?", code, oldest)), None)

    def of_game(self, game_id: str) -> Room | None:
        return next(iter(self._select("id = (SELECT room FROM games WHERE id = ?)", game_id)), None)

    def own(self) -> list[Room]:
        """Returns the latest rooms that the player hosts or has joined."""
        key = self._player.key
        joined = "SELECT room FROM members WHERE player = ? AND state != 'removed'"
        clauses = f"host = ? OR id IN ({joined}) ORDER BY updated DESC LIMIT ?"
        return self._select(clauses, key, key, ROOMS_LISTED)

    def _select(self, clauses: str, *values: object) -> list[Room]:
        rows = self._database.rows(f"{SELECT_ROOMS} WHERE {clauses}", *values)
        return [room for row in rows if (room := convert_or_none(row, Room))]

    def members(self, room: Room) -> list[Member]:
        """Returns the members who have not been removed, in the order of joining."""
        return self._members(room.id, "state != ? ORDER BY members.id", MemberState.REMOVED)

    def own_member(self, room_id: str) -> Member | None:
        found = self._members(room_id, "player = ?", self._player.key)
        return next(iter(found), None)

    def _members(self, room_id: str, clauses: str, value: str) -> list[Member]:
        rows = self._database.rows(
            f"{SELECT_MEMBERS} WHERE members.room = ? AND {clauses}", room_id, value
        )
        return [member for row in rows if (member := convert_or_none(row, Member))]

    def join(self, room: Room, name: str, now: float) -> None:
        """Call this and the other changes inside a transaction."""
        self._player.renew()
        sql = "REPLACE INTO members (room, player, name, free_since, seen) VALUES (?, ?, ?, ?, ?)"
        self._database.change(sql, room.id, self._player.key, name, now, now)
        self._changed(room)

    def set_state(self, room: Room, member_id: int, state: MemberState) -> None:
        sql = "UPDATE members SET state = ? WHERE id = ? AND room = ? AND state != 'removed'"
        self._database.change(sql, state, member_id, room.id)
        self._changed(room)

    def set_locked(self, room: Room, *, locked: bool) -> None:
        self._changed(room._replace(locked=locked))

    def begin(self, room: Room, now: float) -> None:
        """A silent page counts as present, because phones go to sleep while people wait."""
        self._database.change("UPDATE members SET seen = ? WHERE room = ?", now, room.id)
        self.set_end(room, now + 60 * room.minutes)

    def set_end(self, room: Room, ends: float) -> None:
        self._changed(room._replace(ends=ends))

    def reopen(self, room: Room) -> None:
        """Clears the scores, and keeps the people."""
        sql = "UPDATE members SET wins = 0, losses = 0, hits = 0, game = NULL WHERE room = ?"
        self._database.change(sql, room.id)
        self._changed(room._replace(ends=None))

    def delete(self, room: Room) -> None:
        self._database.change("DELETE FROM rooms WHERE id = ?", room.id)

    def give_game(self, room: Room, pair: tuple[Member, Member], game_id: str) -> None:
        self._database.change("UPDATE games SET room = ? WHERE id = ?", room.id, game_id)
        Links(self._database).ensure(LinkKind.WATCH, LinkTarget(game_id))
        for side, member in enumerate(pair):
            sql = "UPDATE members SET game = ?, side = ?, opponent = ? WHERE id = ?"
            self._database.change(sql, game_id, side, pair[1 - side].id, member.id)
        self._changed(room)

    def note_seen(self, member: Member, now: float) -> None:
        presence.note_seen(self._database, "members", member.id, now)

    def note_away(self, member: Member) -> None:
        presence.note_away(self._database, "members", member.id)

    def _changed(self, room: Room) -> None:
        sql = (
            "UPDATE rooms SET version = version + 1, locked = ?, ends = ?, updated = ? WHERE id = ?"
        )
        self._database.change(sql, room.locked, room.ends, self._database.now(), room.id)
