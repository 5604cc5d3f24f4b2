"""A streak is a run of days on which a player sank the daily fleet."""

from collections.abc import Mapping
from datetime import date, timedelta

from webapp.storage.games.attempts import Attempt

ONE_DAY = timedelta(days=1)
# A player who has travelled west can have an attempt this far after their own date.
MOST_DAYS_AHEAD = 2

Played = Mapping[date, Attempt]


def streak_on(today: date, played: Played) -> int:
    """Returns the longest run of wins that can still grow. A day that is still open ends none."""
    longest, run, day = 0, 0, today + MOST_DAYS_AHEAD * ONE_DAY
    while True:
        attempt = played.get(day)
        run = run + 1 if attempt and attempt.sunk else 0
        if not (run or _is_still_open(day, attempt, today)):
            return longest
        longest, day = max(longest, run), day - ONE_DAY


def _is_still_open(day: date, attempt: Attempt | None, today: date) -> bool:
    if attempt is None:
        return day >= today
    return attempt.under_way and day >= today - ONE_DAY


def _streaks_made(played: Played) -> dict[int, int]:
    """Returns the streak that each win made, by the ordinal number of its day."""
    lengths: dict[int, int] = {}
    for day in sorted(day.toordinal() for day, attempt in played.items() if attempt.sunk):
        lengths[day] = lengths.get(day - 1, 0) + 1
    return lengths


def streak_made(day: date, played: Played) -> int:
    return _streaks_made(played).get(day.toordinal(), 0)


def best_streak(played: Played) -> int:
    return max(_streaks_made(played).values(), default=0)


def unfinished_yesterday(today: date, played: Played) -> str | None:
    """Returns the id of yesterday's game, if it is still under way."""
    attempt = played.get(today - ONE_DAY)
    return attempt.game if attempt and attempt.under_way else None
