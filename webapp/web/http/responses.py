"""Adds security headers, caching and compression to every response."""

from flask import Flask, Response, redirect, request, url_for
from flask_compress import Compress
from werkzeug import Response as BaseResponse

from webapp.web.languages import current_language

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # This cannot be no-referrer, because under HTTPS Flask-WTF checks where a form came from.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
}
PACKET_BYTES = 1400  # A shorter response gains little from compression.
YEAR_SECONDS = 365 * 24 * 60 * 60


def install(app: Flask) -> None:
    app.config.setdefault("COMPRESS_MIN_SIZE", PACKET_BYTES)
    Compress(app)
    app.after_request(_finish)  # Flask runs this before Compress, as it was added later.


def see_other(endpoint: str, **values: object) -> BaseResponse:
    return redirect(url_for(endpoint, **values), 303)  # type: ignore[arg-type]


def to_game(game_id: str, **query: object) -> BaseResponse:
    return see_other("games.show", game_id=game_id, **query)


def go_back() -> BaseResponse:
    """Leads to the page that sent the form, if it is one of ours."""
    came_from = request.referrer or ""
    return (
        redirect(came_from, 303)
        if came_from.startswith(request.url_root)
        else see_other("home.index")
    )


def download(content: str | bytes, name: str, kind: str = "text/plain") -> Response:
    disposition = f'attachment; filename="{name}"'
    return Response(content, mimetype=kind, headers={"Content-Disposition": disposition})


def _finish(response: Response) -> Response:
    response.headers.extend(SECURITY_HEADERS)
    if request.is_secure:
        # Over plain HTTP, browsers ignore this header and log an error.
        response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
    if response.mimetype == "text/html":
        response.headers.add("Content-Language", current_language().tag)
        response.headers.add("Vary", "Accept-Language, Cookie")
    static = request.endpoint == "static" and response.status_code < 400
    response.headers["Cache-Control"] = (
        f"public, max-age={YEAR_SECONDS}, immutable" if static else "no-store"
    )
    return response
