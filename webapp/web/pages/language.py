"""The menu of languages. A cookie holds the choice, so a shared link never carries it."""

from flask import Blueprint, abort, current_app, request
from flask.typing import ResponseReturnValue

from webapp.rules.messages import Message
from webapp.web.http.responses import go_back
from webapp.web.http.sessions import set_lasting_cookie
from webapp.web.languages import COOKIE, best_match

blueprint = Blueprint("language", __name__)


@blueprint.post("/language")
def choose() -> ResponseReturnValue:
    language = best_match(request.form.get("language", ""), current_app.extensions["languages"])
    if language is None:
        abort(422, Message("The site does not have that language. Nothing was changed."))
    response = go_back()
    set_lasting_cookie(response, COOKIE, language.tag)
    return response
