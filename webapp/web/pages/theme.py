"""The light or dark theme. A cookie holds the choice, so each page arrives in its theme."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from webapp.rules.messages import Message
from webapp.web.http.responses import go_back
from webapp.web.http.sessions import set_lasting_cookie

blueprint = Blueprint("theme", __name__)

COOKIE = "battleship-theme"
# Each theme has the media query under which the dark style sheet applies.
DARK_MEDIA = {"device": "(prefers-color-scheme: dark)", "dark": "all", "light": "not all"}
NEXT_THEME = {"device": "dark", "dark": "light", "light": "device"}


@blueprint.app_context_processor
def _for_templates() -> dict[str, object]:
    theme = request.cookies.get(COOKIE, "")
    theme = theme if theme in DARK_MEDIA else "device"
    return {"theme": theme, "dark_media": DARK_MEDIA[theme], "next_theme": NEXT_THEME[theme]}


@blueprint.post("/theme")
def choose() -> ResponseReturnValue:
    theme = request.form.get("theme", "")
    if theme not in DARK_MEDIA:
        abort(422, Message("There is no such theme. Nothing was changed."))
    response = go_back()
    set_lasting_cookie(response, COOKIE, theme)
    return response
