"""Runs a room's tournament. No timer is needed: each request for the room moves it on."""

import unicodedata
from enum import StrEnum, auto
from functools import partial
from random import Random

from webapp.play.clocks import stopping_at, with_drafts_placed
from webapp.play.modes.paired import InRoom, draw_drafts
from webapp.play.pairing.standings import pairs
from webapp.play.summary import rewrite, settle_games, summarise
from webapp.play.turns import resign
from webapp.rules.clock import Clock
from webapp.rules.errors import RuleError
from webapp.rules.match import Match
from webapp.rules.messages import Message
from webapp.rules.ruleset import PRESETS
from webapp.storage.games.store import Games
from webapp.storage.pairing.rooms import Member, MemberState, Room, Rooms

MOST_MEMBERS = 200
BLANKS = " \u115f\u1160\u2800"  # Unicode counts these as visible.
LAST_PAIRING_SECONDS = 15  # A game that began later than this before the end could not be played.


class RoomStage(StrEnum):
    GATHERING = auto()
    RUNNING = auto()
    FINISHED = auto()


def stage_of(room: Room, now: float) -> RoomStage:
    if room.ends is None:
        return RoomStage.GATHERING
    return RoomStage.RUNNING if now < room.ends else RoomStage.FINISHED


def is_pairing(room: Room, now: float) -> bool:
    return room.ends is not None and now < room.ends - LAST_PAIRING_SECONDS


class Tournament:
    """Each change loads the room again under the write lock, so requests cannot overlap."""

    def __init__(self, room_id: str, rooms: Rooms, games: Games, now: float) -> None:
        self._id, self._rooms, self._games, self._now = room_id, rooms, games, now

    def note_visit(self) -> None:
        """Notes that this player is waiting for a game. Before the start, only a return matters."""
        own = self._rooms.own_member(self._id)
        if own and not own.game and (own.away or is_pairing(self._rooms.load(self._id), self._now)):
            self._rooms.note_seen(own, self._now)

    def advance(self, rng: Random) -> tuple[Room, list[Member]]:
        """Settles the games whose clocks have run out, and pairs whoever is free."""
        room, members = self._load()
        if due := {each.game for each in members if each.due and each.due <= self._now}:
            settle_games(self._games, filter(None, due), self._now)
            room, members = self._load()
        rules = PRESETS[room.preset]
        if not (fleets := draw_drafts(rules, len(self._pairs(room, members)), rng)):
            return room, members
        with self._rooms.transaction():
            room, members = self._load()
            for drafts, pair in zip(fleets, self._pairs(room, members), strict=False):
                clock = Clock(room.clock, self._now, room.ends, drafts=drafts)
                match = InRoom().pair(rules, [each.name for each in pair], clock, rng)
                game_id = self._games.create_for([each.player for each in pair], summarise(match))
                self._rooms.give_game(room, pair, game_id)
        return self._load()

    def _pairs(self, room: Room, members: list[Member]) -> list[tuple[Member, Member]]:
        return list(pairs(members, self._now)) if is_pairing(room, self._now) else []

    def join(self, name: str) -> None:
        with self._rooms.transaction():
            room, members = self._load()
            if reason := self.why_closed():
                raise RuleError(reason)
            if self._rooms.own_member(self._id):
                return
            if not _as_seen(name):
                raise RuleError(Message("Type your name."))
            if _as_seen(name) in (_as_seen(member.name) for member in members):
                raise RuleError(Message("Somebody in this room has that name. Choose another."))
            self._rooms.join(room, name, self._now)

    def why_closed(self) -> Message | None:
        """Returns the reason why this player cannot join, if there is one."""
        room, members = self._load()
        if own := self._rooms.own_member(self._id):
            is_removed = own.state is MemberState.REMOVED
            return Message("The host has removed you from this room.") if is_removed else None
        if stage_of(room, self._now) is RoomStage.FINISHED:
            return Message("This tournament is over. You can join if the host runs it again.")
        if room.locked:
            return Message("The host has locked this room.")
        if len(members) >= MOST_MEMBERS:
            return Message("This room is full. It holds {most} players.", most=MOST_MEMBERS)
        return None

    def begin(self) -> None:
        with self._rooms.transaction():
            room, members = self._load()
            if room.ends is not None:
                return
            if len(members) < 2:
                raise RuleError(Message("Wait until two players have joined."))
            self._rooms.begin(room, self._now)

    def remove(self, member_id: int | None) -> None:
        """A removed player resigns their game, so their name leaves every screen."""
        with self._rooms.transaction():
            room, members = self._load()
            member = next((each for each in members if each.id == member_id), None)
            if member is None:
                raise RuleError(Message("Choose the player whom you want to remove."))
            self._rooms.set_state(room, member.id, MemberState.REMOVED)
            if member.game:
                rewrite(self._games, member.game, partial(_resigned, member.side or 0, self._now))

    def end_now(self) -> None:
        with self._rooms.transaction():
            room, members = self._load()
            if stage_of(room, self._now) is RoomStage.RUNNING:
                self._rooms.set_end(room, self._now)
                for game_id in {member.game for member in members if member.game}:
                    rewrite(self._games, game_id, partial(stopping_at, moment=self._now))

    def reopen(self) -> None:
        with self._rooms.transaction():
            room = self._rooms.load(self._id)
            if stage_of(room, self._now) is RoomStage.FINISHED:
                self._rooms.reopen(room)

    def _load(self) -> tuple[Room, list[Member]]:
        room = self._rooms.load(self._id)
        return room, self._rooms.members(room)


def _resigned(side: int, now: float, match: Match) -> Match:
    return resign(with_drafts_placed(match, now), side)


def _as_seen(name: str) -> str:
    """Leaves out what the eye cannot tell apart: case, width, spaces and invisible characters."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in plain if char.isprintable() and char not in BLANKS)
