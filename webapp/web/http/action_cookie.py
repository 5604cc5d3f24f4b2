"""A cookie that holds the time of the browser's last action.

A shared device shows a fleet only just after an action. The cookie has a second use: Chromium keeps
even a no-store page for the Back button until a cookie changes. The page before an action must be
loaded again, because its idempotency key is used up and it may show a fleet.
"""

from flask import Flask, Response, g, request

from webapp.web.current_time import now
from webapp.web.http.sessions import cookie_options

STAMP = "battleship-stamp"
STAMP_SECONDS = 20  # Long enough to follow a redirect on a slow link.


def install(app: Flask) -> None:
    app.after_request(_write_stamp)


def stamp() -> None:
    g.stamp = True


def clear_stamp() -> None:
    g.stamp = False


def stayed_in_game() -> bool:
    """Checks if the browser has acted, and has seen no hand-over or page outside a game since."""
    return request.cookies.get(STAMP, "0") != "0"


def just_acted() -> bool:
    return now() - request.cookies.get(STAMP, 0.0, type=float) < STAMP_SECONDS


def _write_stamp(response: Response) -> Response:
    is_a_page = request.blueprint is not None and response.mimetype == "text/html"
    in_a_game = "game_id" in (request.view_args or {})
    stays = g.get("stamp", in_a_game or not is_a_page)
    if g.get("stamp"):
        response.set_cookie(STAMP, str(now()), **cookie_options())
    elif not stays and stayed_in_game():
        # The cookie is not deleted, because Chromium may then see no change at all.
        response.set_cookie(STAMP, "0", **cookie_options())
    return response
