"""Dates, spans of time and percentages, as the reader's language writes them."""

from datetime import date
from functools import lru_cache
from math import ceil

from babel.dates import format_date, format_timedelta
from babel.numbers import format_percent
from flask import Flask

from webapp.web.current_time import day_at
from webapp.web.languages import Language, current_language


def install(app: Flask) -> None:
    app.jinja_env.filters.update(
        day_at=day_at,
        calendar_day=calendar_day,
        ago=ago,
        from_now=from_now,
        percent=percent,
        chance=chance,
    )


def calendar_day(day: date, pattern: str = "medium") -> str:
    """`pattern` is Babel's. A single field, such as "LLL" for the month, suits every language."""
    return format_date(day, pattern, current_language().locale)


def ago(seconds: float) -> str:
    return _relative(-max(1, int(seconds)), threshold=1)


def from_now(seconds: float) -> str:
    """Rounds up, so that nobody is told to come back too early."""
    unit = 60 if seconds < 2 * 3600 else 3600
    rounded = unit * max(1, ceil(seconds / unit))
    return _relative(rounded, threshold=1 if rounded <= 3600 else 2)


def _relative(seconds: int, threshold: int) -> str:
    locale = current_language().locale
    return format_timedelta(seconds, threshold=threshold, add_direction=True, locale=locale)


def percent(number: float) -> str:
    return _percent(round(number), current_language())


@lru_cache(maxsize=1024)
def _percent(number: int, language: Language) -> str:
    """Babel is slow, and a heat map asks for a percentage in every cell."""
    return format_percent(number / 100, locale=language.locale)


def chance(share: float) -> str:
    text = out_of_100(share)
    return text.rstrip("0123456789") + percent(int(text.lstrip("<>")))


def out_of_100(share: float) -> str:
    """Only an impossible event shows 0, and only a certain one shows 100.

    >>> [out_of_100(share) for share in (0, 0.001, 0.214, 0.999, 1)]
    ['0', '<1', '21', '>99', '100']
    """
    if 0 < share < 0.01:
        return "<1"
    return ">99" if 0.99 < share < 1 else f"{share * 100:.0f}"
