"""Lets a view wait for a change, or for slow work, without keeping a worker busy.

The view raises `Wait`, so it must have written nothing. `battleship serve` holds the request, and
then runs it again from the start. Other servers cannot hold a request.
"""

from concurrent.futures import Future
from typing import Any

from flask import request

from webapp.storage.sqlite.versions import RowVersion

CAN_WAIT = "battleship.can_wait"  # In the WSGI environment. It is False once the time is up.
CHANGE_SECONDS = 20  # Most proxies give up on a silent request after 30 or 60 seconds.


class Wait(BaseException):
    """This is not an Exception, so that it passes through Flask to the server."""

    def __init__(self, until: RowVersion | Future[Any], seconds: float) -> None:
        self.until, self.seconds = until, seconds


def wait_for_change(row: RowVersion) -> None:
    """Holds a long poll until the row changes. Returns if it cannot, or if the time is up."""
    if request.environ.get(CAN_WAIT) and "wait" in request.headers.get("Prefer", ""):
        raise Wait(row, CHANGE_SECONDS)
