"""The site's error pages. Each says what happened, and offers a way back."""

from urllib.parse import quote

from flask import Flask, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, MethodNotAllowed, TooManyRequests

from webapp.rules.messages import Message, Plural, together
from webapp.storage.errors import (
    DamagedRecordError,
    DeadLinkError,
    NotFoundError,
    TooManyGamesError,
    UnavailableError,
)
from webapp.storage.players.links import DeadReason, LinkKind
from webapp.web.display.formats import from_now
from webapp.web.http.rate_limits import count_link
from webapp.web.http.responses import to_game
from webapp.web.http.sessions import session

BAD_REQUEST = (
    Message("That did not work"),
    Message("The site could not understand your browser. Go back and try again."),
)
EXPLANATIONS = {
    404: (
        Message("Nothing here"),
        Message(
            "There is no such page. If it was a game, it belongs to another browser or was removed."
        ),
    ),
    405: (
        Message("That did not work"),
        Message("This page cannot do that. Go back and try again."),
    ),
    500: (Message("Something went wrong"), Message("It is our mistake. Your games are safe.")),
}
# The title and the advice for each kind of link.
DEAD_LINKS = {
    LinkKind.INVITATION: (Message("No such invitation"), Message("Ask for a new one.")),
    LinkKind.SHARE: (Message("No such review"), Message("Ask for a new link.")),
    LinkKind.CHALLENGE: (
        Message("No such challenge"),
        Message("If you began it, look among your games."),
    ),
    LinkKind.WATCH: (Message("No such game to watch"), Message("Ask a player for a new link.")),
    LinkKind.DEVICE: (
        Message("This device link does not work"),
        Message("Make a new one on the other device."),
    ),
    LinkKind.RECOVERY: (
        Message("This recovery link does not work"),
        Message("Use the latest one that you saved."),
    ),
}
DEAD_REASONS = {
    DeadReason.UNKNOWN: Message(
        "The link was cancelled, is too old, or was cut short when it was copied."
    ),
    DeadReason.EXPIRED: Message("The link has expired."),
    DeadReason.USED: Message("The link has already been used."),
    DeadReason.ENDED: Message("The person who made the link has ended it."),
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


def error_page(status: int, title: Message, message: Message) -> tuple[str, int]:
    return render_template("error.html", title=title, message=message), status


def too_large() -> Message:
    limit = request.max_content_length or 0
    if (request.content_length or 0) <= limit:  # Werkzeug also limits the number of fields.
        return Message("You sent too many files or fields at once. Send fewer.")
    return Message(
        "That was too large. The site takes up to {most} KB at once.", most=limit // 1024
    )


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    title, message = EXPLANATIONS.get(status, BAD_REQUEST)
    if isinstance(error.description, Message):
        message = error.description
    if status == 413:
        title, message = Message("Too large"), too_large()
    if isinstance(error, TooManyRequests) and isinstance(error.retry_after, int):
        title = Message("Too fast")
        message = Message(
            "Your network has asked for too much at once. Try again {when}.",
            when=from_now(error.retry_after),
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
    return error_page(
        404, Message("No such room"), Message("The host has deleted it, or the link was cut short.")
    )


def _dead_link(error: DeadLinkError) -> ResponseReturnValue:
    try:
        count_link()
    except TooManyRequests as too_fast:  # Flask does not pass a handler's error to another one.
        return _http_error(too_fast)
    title, advice = DEAD_LINKS[LinkKind(error.kind)]
    return error_page(404, title, together(DEAD_REASONS[DeadReason(error.reason)], advice))


def _wrong_method(error: MethodNotAllowed) -> ResponseReturnValue:
    """Redirects a GET to the parent page, because a refused form leaves its address in the bar."""
    if request.method != "GET":
        return _http_error(error)
    above = "/" + request.path.strip("/").rpartition("/")[0]
    return redirect(request.script_root + quote(above), 303)


def _bad_token(error: CSRFError) -> ResponseReturnValue:
    if "referrer" not in (error.description or ""):
        cause = Message("The site does not know this browser.")
        advice = Message("Allow cookies. Then go back, reload the page and try again.")
    elif request.referrer:
        cause = Message("The form came from another site, and not from {host}.", host=request.host)
        advice = Message(
            "If it came from this site, the server's proxy is not passing on the host name."
        )
    else:
        cause = Message("Your browser did not say which page the form came from.")
        advice = Message(
            "Let the browser, or its privacy extension, send this site the Referer header."
        )
    message = together(cause, Message("Nothing was changed."), advice)
    return error_page(400, Message("That form could not be accepted"), message)


def _too_many_games(error: TooManyGamesError) -> ResponseReturnValue:
    message = Plural(
        "You have {count} game in progress. Finish or discard it on the home page first.",
        "You have {count} games in progress. Finish or discard one on the home page first.",
        count=error.args[0],
    )
    return error_page(429, Message("Too many games"), message)


def _damaged(error: DamagedRecordError) -> ResponseReturnValue:
    current_app.logger.error("Damaged record at %s: %s", request.path, error)
    message = Message("The site cannot read this game. Your other games are safe.")
    return error_page(410, Message("This game is damaged"), message)


def _unavailable(error: UnavailableError) -> ResponseReturnValue:
    current_app.logger.error("The database is unavailable: %s", error)
    message = Message(
        "The site cannot open your games just now. Nothing was changed. Try again soon."
    )
    return *error_page(503, Message("Back in a moment"), message), {"Retry-After": "5"}
