"""Ranks a room's members, and chooses who plays whom. It knows no rule of the game."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from webapp.storage.pairing.presence import RESULT_SECONDS, Away, is_present
from webapp.storage.pairing.rooms import Member, MemberState

# Two players end their game together, so without this wait they would nearly always meet again.
# Most of it passes while they read their result.
REMATCH_WAIT_SECONDS = 8


class Activity(StrEnum):
    PLAYING = auto()
    FREE = auto()
    PAUSED = auto()
    AT_RESULT = auto()
    AWAY = auto()


COMING = (Activity.PLAYING, Activity.AT_RESULT)  # These members will probably be free soon.


class Standing(NamedTuple):
    rank: int
    member: Member
    activity: Activity

    @property
    def has_scored(self) -> bool:
        return any(_score(self.member))


def activity_of(member: Member, now: float) -> Activity:
    if member.game:
        return Activity.PLAYING
    if member.state is not MemberState.PLAYING:
        return Activity.PAUSED
    if is_present(member.seen, member.away, now):
        return Activity.FREE
    is_reading = member.away is Away.AT_RESULT and now - member.seen < RESULT_SECONDS
    return Activity.AT_RESULT if is_reading else Activity.AWAY


def standings(members: Sequence[Member], now: float) -> list[Standing]:
    """A win is one point. Hits break a tie, and members who are equal in both share a rank."""
    ranks: dict[tuple[int, int], int] = {}
    ordered = sorted(members, key=_score, reverse=True)
    return [
        Standing(ranks.setdefault(_score(member), place), member, activity_of(member, now))
        for place, member in enumerate(ordered, 1)
    ]


def _score(member: Member) -> tuple[int, int]:
    return member.wins, member.hits


def pairs(members: Sequence[Member], now: float) -> Iterator[tuple[Member, Member]]:
    """Whoever has waited longest goes first, and gets the new opponent with the nearest score."""
    free = [member for member in members if activity_of(member, now) is Activity.FREE]
    free.sort(key=lambda member: member.free_since)
    others_may_finish = any(activity_of(each, now) in COMING for each in members)
    while len(free) >= 2:
        first = free.pop(0)
        second = min(free, key=lambda other: _mismatch(first, other, free))
        is_early = now - second.free_since < REMATCH_WAIT_SECONDS
        if not (_just_met(first, second) and others_may_finish and is_early):
            free.remove(second)
            yield first, second


def _mismatch(first: Member, second: Member, free: list[Member]) -> tuple[bool, bool, int]:
    """The second value keeps the last two in line from being left to meet again."""
    left = [member for member in free if member is not second] if len(free) == 3 else []
    return _just_met(first, second), bool(left and _just_met(*left)), abs(first.wins - second.wins)


def _just_met(first: Member, second: Member) -> bool:
    return first.opponent == second.id or second.opponent == first.id
