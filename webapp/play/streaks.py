"""A streak is a run of days on which a player sank the daily fleet."""

from collections.abc import Mapping
from datetime import date, timedelta

from webapp.storage.games.attempts import Attempt

ONE_DAY = timedelta(days=1)
# A player who has travelled west can have an attempt this far after their own date.
MOST_DAYS_AHEAD = 2

Played = Mapping[date, Attempt]


def streak_on(today: date, played: Played) -> int:
    """A day that the player can still win does not end the streak."""
    streak, day = 0, today + MOST_DAYS_AHEAD * ONE_DAY
    while True:
        attempt = played.get(day)
        if attempt and attempt.sunk:
            streak += 1
        elif not _is_still_open(day, attempt, today):
            return streak
        day -= ONE_DAY


def _is_still_open(day: date, attempt: Attempt | None, today: date) -> bool:
    if attempt is None:
        return day >= today
    return attempt.under_way and day >= today - ONE_DAY


def streak_made(day: date, played: Played) -> int:
    """Returns the streak as it stood after that day's game."""
    return streak_on(day, {each: attempt for each, attempt in played.items() if each <= day})


def best_streak(today: date, played: Played) -> int:
    lengths: dict[int, int] = {}  # By the number of a streak's last day.
    for day in sorted(day.toordinal() for day, attempt in played.items() if attempt.sunk):
        lengths[day] = lengths.get(day - 1, 0) + 1
    return max([streak_on(today, played), *lengths.values()])


def unfinished_yesterday(today: date, played: Played) -> str | None:
    """Returns the id of yesterday's game, if it is still under way."""
    attempt = played.get(today - ONE_DAY)
    return attempt.game if attempt and attempt.under_way else None
