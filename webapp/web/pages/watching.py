"""The page on which anybody with its link can watch a game."""

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from webapp.play.clocks import due_time
from webapp.play.modes import mode_of
from webapp.storage.games.reactions import page_changed
from webapp.storage.players.links import LinkKind, LinkTarget
from webapp.web.game.watched import load_watched, page_row, watched
from webapp.web.http.deadlines import seconds_until
from webapp.web.http.responses import to_game
from webapp.web.http.sessions import session
from webapp.web.http.waiting import answer_poll
from webapp.web.links import set_link

blueprint = Blueprint("watching", __name__)


@blueprint.post("/games/<game_id>/watchers")
def allow(game_id: str) -> ResponseReturnValue:
    """Either friend can make the link or end it, and both see it."""
    with session.games.locked(game_id) as saved:
        mode = mode_of(saved.match)
        if mode.paired or not mode.remote:
            abort(404)
        set_link(LinkKind.WATCH, saved, LinkTarget(game_id))
        page_changed(session.player.database, game_id)
    return to_game(game_id)


@blueprint.get("/watch/<secret>")
def show(secret: str) -> str:
    saved = load_watched(secret)
    room = session.rooms.of_game(saved.id)
    # The room's address lets a person join, so only its own people get it from here.
    if room and room.host != session.player.key and not session.rooms.own_member(room.id):
        room = None
    context = {"secret": secret, "etag": saved.page_version, "room": room}
    return render_template("watching/show.html", watched=watched(saved), **context)


@blueprint.get("/watch/<secret>/version")
def version(secret: str) -> ResponseReturnValue:
    saved = load_watched(secret)
    seconds = seconds_until(due_time(saved.match))
    return answer_poll(str(saved.page_version), [page_row(saved)], seconds)
