"""Where a solo game's fleet came from, if others play it too: the daily fleet or a challenge."""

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
    second: bool = False  # Linking a device showed that this is the player's second attempt.
    late: bool = False  # The game continued after the day was over.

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
    could_be_known: ClassVar[bool] = True  # The challenger knows the fleet.
    to_beat: Score  # This is a copy, so it remains if the challenger's game is deleted.


Origin = Daily | Challenge
