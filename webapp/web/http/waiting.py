"""Lets a view wait for a change, or for slow work, without keeping a worker busy.

The view raises `Wait`, so it must be safe to run twice. `battleship serve` holds the request, and
then runs it again from the start. Other servers cannot hold a request.
"""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any

from flask import Response, request

from webapp.storage.sqlite.versions import RowVersion

CAN_WAIT = "battleship.can_wait"  # In the WSGI environment. It is False once the time is up.
HAS_WAITED = "battleship.has_waited"  # It is True when a held request is run again.
CHANGE_SECONDS = 20  # Most proxies give up on a silent request after 30 or 60 seconds.


class Wait(BaseException):
    """This is not an Exception, so that it passes through Flask to the server."""

    def __init__(self, until: Sequence[RowVersion] | Future[Any], seconds: float) -> None:
        self.until, self.seconds = until, seconds


def answer_poll(etag: str, rows: Sequence[RowVersion], seconds: float | None = None) -> Response:
    """Tells a waiting page if it is out of date. A long poll is held until a row changes.

    `seconds` is the time after which the page may change by itself, as when a clock runs out.
    """
    is_long = request.environ.get(CAN_WAIT) and "wait" in request.headers.get("Prefer", "")
    if is_long and request.if_none_match.contains_weak(etag):
        raise Wait(rows, CHANGE_SECONDS if seconds is None else min(seconds, CHANGE_SECONDS))
    response = Response(etag, mimetype="text/plain")
    response.set_etag(etag)
    response.make_conditional(request)
    return response


def has_just_asked() -> bool:
    """A request that has been held does not show that its page is still open."""
    return not request.environ.get(HAS_WAITED)
