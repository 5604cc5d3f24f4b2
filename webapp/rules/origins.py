"""Where a solo game's fleet came from, when others hunt the same one. Plain data."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import ClassVar


def day_at(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def end_of(day: date) -> float:
    """
    >>> day = date(2030, 1, 31)
    >>> day_at(end_of(day) - 1), day_at(end_of(day))
    (datetime.date(2030, 1, 31), datetime.date(2030, 2, 1))
    """
    return datetime.combine(day + timedelta(days=1), time(), UTC).timestamp()


@dataclass(frozen=True)
class Daily:
    code: ClassVar[str] = "daily"
    day: date
    second: bool = False  # Linking a device showed it to be the player's second attempt.
    late: bool = False  # It went on after the day was over.

    @property
    def could_be_known(self) -> bool:
        return self.second or self.late


@dataclass(frozen=True)
class Score:
    shots: int
    sunk: bool
    assisted: bool = False


@dataclass(frozen=True)
class Challenge:
    code: ClassVar[str] = "challenge"
    could_be_known: ClassVar[bool] = True  # The challenger knows it.
    to_beat: Score  # A copy, which outlasts the challenger's game.


Origin = Daily | Challenge
