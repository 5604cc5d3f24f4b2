"""The site's error pages. Each says what happened, and offers a way back."""

from urllib.parse import quote

from flask import Flask, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, MethodNotAllowed, TooManyRequests

from webapp.storage.errors import (
    DamagedRecordError,
    DeadLinkError,
    NotFoundError,
    TooManyGamesError,
    UnavailableError,
)
from webapp.storage.players.links import DeadReason, LinkKind
from webapp.web.display.wording import duration
from webapp.web.http.rate_limits import count_link
from webapp.web.http.responses import to_game
from webapp.web.http.sessions import session

EXPLANATIONS = {
    404: (
        "Nothing here",
        "There is no such page. If it was a game, it belongs to another browser or was removed.",
    ),
    400: (
        "That did not work",
        "The site could not understand your browser. Go back and try again.",
    ),
    405: ("That did not work", "This page cannot do that. Go back and try again."),
    500: ("Something went wrong", "It is our mistake. Your games are safe."),
}
# The title and the advice for each kind of link.
DEAD_LINKS = {
    LinkKind.INVITATION: ("No such invitation", "Ask for a new one."),
    LinkKind.SHARE: ("No such review", "Ask for a new link."),
    LinkKind.CHALLENGE: ("No such challenge", "If you began it, look among your games."),
    LinkKind.WATCH: ("No such game to watch", "Ask a player for a new link."),
    LinkKind.DEVICE: ("This device link does not work", "Make a new one on the other device."),
    LinkKind.RECOVERY: ("This recovery link does not work", "Use the latest one that you saved."),
}
DEAD_REASONS = {
    DeadReason.UNKNOWN: "The link was cancelled, is too old, or was cut short when it was copied.",
    DeadReason.EXPIRED: "The link has expired.",
    DeadReason.USED: "The link has already been used.",
    DeadReason.ENDED: "The person who made the link has ended it.",
}


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(CSRFError, _bad_token)
    app.register_error_handler(NotFoundError, _not_found)
    app.register_error_handler(DeadLinkError, _dead_link)
    app.register_error_handler(MethodNotAllowed, _wrong_method)
    app.register_error_handler(TooManyGamesError, _too_many_games)
    app.register_error_handler(DamagedRecordError, _damaged)
    app.register_error_handler(UnavailableError, _unavailable)


def error_page(status: int, title: str, message: str) -> tuple[str, int]:
    return render_template("error.html", title=title, message=message), status


def too_large() -> str:
    limit = request.max_content_length or 0
    if (request.content_length or 0) <= limit:  # Werkzeug also limits the number of fields.
        return "You sent too many files or fields at once. Send fewer."
    return f"That was too large. The site takes up to {limit // 1024:,} KB at once."


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    title, message = EXPLANATIONS.get(status, (error.name, error.description or ""))
    if status == 413:
        title, message = "Too large", too_large()
    if isinstance(error, TooManyRequests) and isinstance(error.retry_after, int):
        wait = duration(error.retry_after)
        title, message = (
            "Too fast",
            f"Your network has asked for too much at once. Try again in {wait}.",
        )
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    return *error_page(status, title, message), headers


def _not_found(_error: NotFoundError) -> ResponseReturnValue:
    """The address of a deleted rematch leads to the finished game, which explains what happened."""
    game_id = (request.view_args or {}).get("game_id")
    if game_id and (finished := session.games.offered_after(game_id)):
        return to_game(finished)
    return error_page(404, *EXPLANATIONS[404])


def no_such_room(_error: NotFoundError) -> ResponseReturnValue:
    return error_page(404, "No such room", "The host has deleted it, or the link was cut short.")


def _dead_link(error: DeadLinkError) -> ResponseReturnValue:
    try:
        count_link()
    except TooManyRequests as too_fast:  # Flask does not pass a handler's error to another one.
        return _http_error(too_fast)
    title, advice = DEAD_LINKS[LinkKind(error.kind)]
    return error_page(404, title, f"{DEAD_REASONS[DeadReason(error.reason)]} {advice}")


def _wrong_method(error: MethodNotAllowed) -> ResponseReturnValue:
    """Redirects a GET to the parent page, because a refused form leaves its address in the bar."""
    if request.method != "GET":
        return _http_error(error)
    above = "/" + request.path.strip("/").rpartition("/")[0]
    return redirect(request.script_root + quote(above), 303)


def _bad_token(error: CSRFError) -> ResponseReturnValue:
    if "referrer" not in (error.description or ""):
        cause = "The site does not know this browser."
        advice = "Allow cookies. Then go back, reload the page and try again."
    elif request.referrer:
        cause = f"The form came from another site, and not from {request.host}."
        advice = "If it came from this site, the server's proxy is not passing on the host name."
    else:
        cause = "Your browser did not say which page the form came from."
        advice = "Let the browser, or its privacy extension, send this site the Referer header."
    message = f"{cause} Nothing was changed. {advice}"
    return error_page(400, "That form could not be accepted", message)


def _too_many_games(error: TooManyGamesError) -> ResponseReturnValue:
    message = f"You have {error} games in progress. Finish or discard one on the home page first."
    return error_page(429, "Too many games", message)


def _damaged(error: DamagedRecordError) -> ResponseReturnValue:
    current_app.logger.error("Damaged record at %s: %s", request.path, error)
    message = "The site cannot read this game. Your other games are safe."
    return error_page(410, "This game is damaged", message)


def _unavailable(error: UnavailableError) -> ResponseReturnValue:
    current_app.logger.error("The database is unavailable: %s", error)
    message = "The site cannot open your games just now. Nothing was changed. Try again soon."
    return *error_page(503, "Back in a moment", message), {"Retry-After": "5"}
