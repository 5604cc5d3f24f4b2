"""Where a solo game's fleet came from, if others play it too: the daily fleet or a challenge."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from enum import StrEnum
from math import inf
from typing import ClassVar

LAST_ZONE = timezone(timedelta(hours=-12))  # Every date ends last in this time zone.


def end_of(day: date, zone: tzinfo = LAST_ZONE) -> float:
    """Returns the time when a date ends in a zone. By default, it is then over everywhere.

    >>> print(datetime.fromtimestamp(end_of(date(2030, 1, 31)), timezone.utc))
    2030-02-01 12:00:00+00:00
    """
    return datetime.combine(day + timedelta(days=1), time(), zone).timestamp()


def first_secret_day(now: float) -> date:
    """Returns the earliest date that is not over everywhere. Earlier daily fleets are public."""
    return datetime.fromtimestamp(now, LAST_ZONE).date()


@dataclass(frozen=True)
class Daily:
    code: ClassVar[str] = "daily"
    day: date
    second: bool = False  # Linking a device showed that another attempt counts in place of this.
    late: bool = False  # The game continued after its fleet became public.

    @property
    def could_be_known(self) -> bool:
        return self.second or self.late


@dataclass(frozen=True)
class Practice:
    """A past daily fleet, played for no score."""

    code: ClassVar[str] = "practice"
    could_be_known: ClassVar[bool] = True
    day: date


class Verdict(StrEnum):
    """The result of a challenge for one of its two players."""

    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


@dataclass(frozen=True)
class Score:
    shots: int
    sunk: bool
    assisted: bool = False

    def against(self, rival: "Score") -> Verdict:
        """Whoever sank the fleet in fewer shots wins. If neither player sank it, it is a draw.

        >>> score = Score(32, sunk=True)
        >>> print(score.against(Score(23, sunk=True)), score.against(Score(9, sunk=False)))
        lost won
        """
        ours, theirs = (each.shots if each.sunk else inf for each in (self, rival))
        if ours == theirs:
            return Verdict.DRAWN
        return Verdict.WON if ours < theirs else Verdict.LOST


@dataclass(frozen=True)
class Challenge:
    code: ClassVar[str] = "challenge"
    could_be_known: ClassVar[bool] = True  # The challenger knows the fleet.
    to_beat: Score  # This is a copy, so it remains if the challenger's game is deleted.


Origin = Daily | Practice | Challenge
