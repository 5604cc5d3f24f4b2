"""Checks stored values as they are read, because SQLite and JSON accept any value anywhere."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, TypeVar

from msgspec import DecodeError, Meta, ValidationError, convert

from webapp.storage.errors import DamagedRecordError

DAY = 24 * 60 * 60
LATEST_TIME = 2e11  # This is in the year 8307. Python's dates end with 9999.
PARSE_ERRORS = (DecodeError, ValueError, TypeError, LookupError, AttributeError, RecursionError)

Natural = Annotated[int, Meta(ge=0, le=2**53)]
Timestamp = Annotated[float, Meta(ge=0, le=LATEST_TIME)]
Side = Annotated[int, Meta(ge=0, le=1)]

T = TypeVar("T")


@contextmanager
def reporting_damage() -> Iterator[None]:
    """Raises DamagedRecordError for any error that parsing damaged data can cause."""
    try:
        yield
    except PARSE_ERRORS as error:
        raise DamagedRecordError(repr(error)) from error


def convert_or_none(value: object, expected: type[T]) -> T | None:
    """Returns the value or row as the expected type, or None if it is missing or damaged."""
    try:
        return convert(value, expected)
    except ValidationError:
        return None
