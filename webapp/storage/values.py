"""Checks a stored value as it is read. SQLite and JSON will hold anything anywhere."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from typing import Any, TypeVar

from webapp.storage.errors import DamagedRecordError

LARGEST = 2**53
LAST_MOMENT = 2e11  # In the year 8307; dates end with 9999.

T = TypeVar("T")


@contextmanager
def reading() -> Iterator[None]:
    """Whatever goes wrong in taking stored JSON apart, the JSON is at fault."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise DamagedRecordError(repr(error)) from error


def whole(value: Any, least: int = 0, most: int = LARGEST) -> int:
    if type(value) is not int or not least <= value <= most:
        raise DamagedRecordError(f"not a whole number from {least} to {most}")
    return value


def moment(value: Any) -> float:
    if type(value) not in (int, float) or not 0 <= value <= LAST_MOMENT:
        raise DamagedRecordError("not a time")
    return float(value)


def text(value: Any) -> str:
    """JSON can spell half of a character, which no page could then be encoded with."""
    if not isinstance(value, str) or value.encode(errors="replace").decode() != value:
        raise DamagedRecordError("not text")
    return value


def calendar_day(value: Any) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(text(value))) < date.max:
            return day
    raise DamagedRecordError("not a day")


def optional(check: Callable[[Any], T], value: Any) -> T | None:
    return None if value is None else check(value)


def if_sound(check: Callable[[Any], T], value: Any) -> T | None:
    """For a value that can be done without."""
    try:
        return check(value)
    except DamagedRecordError:
        return None


def sound_ones(check: Callable[[Any], T], values: Iterable[Any]) -> Iterator[T]:
    return (each for value in values if (each := if_sound(check, value)) is not None)
