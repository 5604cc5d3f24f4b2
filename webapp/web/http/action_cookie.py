"""Tells a person's browser from a script, and stamps a browser that has just acted.

The stamp is a cookie with the time of the action. Changing it also makes Back ask the server, since
Chromium keeps even a no-store page for Back until a cookie changes. The page behind an action
has a spent key, and on a shared device it may show a fleet.
"""

from flask import Flask, Response, g, request

from webapp.web.clock import now
from webapp.web.http.sessions import cookie_options

STAMP = "battleship-stamp"
STAMP_SECONDS = 20  # Long enough to follow a redirect on a slow link.


def install(app: Flask) -> None:
    app.after_request(_write_stamp)


def stamp() -> None:
    g.stamp = True


def stayed() -> bool:
    """It has acted, and has opened no page outside a game since."""
    return request.cookies.get(STAMP, "0") != "0"


def just_acted() -> bool:
    return now() - request.cookies.get(STAMP, 0.0, type=float) < STAMP_SECONDS


def _write_stamp(response: Response) -> Response:
    is_a_page = request.blueprint is not None and response.mimetype == "text/html"
    in_a_game = "game_id" in (request.view_args or {})
    if g.get("stamp"):
        response.set_cookie(STAMP, str(now()), **cookie_options())
    elif is_a_page and not in_a_game and stayed():
        # Not deleted: Chromium may offset that against the change that opened the page.
        response.set_cookie(STAMP, "0", **cookie_options())
    return response
