"""The fixed reactions that two players in different browsers can send. There is no chat."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from webapp.play.modes import mode_of
from webapp.rules.messages import Message
from webapp.storage.games.reactions import ReactionKind
from webapp.web.game.screens import game_page
from webapp.web.http.responses import to_game
from webapp.web.http.sessions import session

blueprint = Blueprint("reactions", __name__)


@blueprint.post("/games/<game_id>/react")
def react(game_id: str) -> ResponseReturnValue:
    saved = session.games.load(game_id)
    if not mode_of(saved.match).remote:
        abort(404)
    if "mute" in request.form:
        session["muted"] = request.form["mute"] == "on"
    elif (kind := request.form.get("reaction", type=ReactionKind)) is None:
        return game_page(saved, Message("There is no such reaction."), 422)
    elif not session.reactions.send(saved, kind):
        return game_page(saved, Message("Wait a moment before you react again."), 429)
    return to_game(game_id)
