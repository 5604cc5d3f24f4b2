"""The page on which anybody with its link can watch a game."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play.clocks import due_time
from webapp.play.modes import mode_of
from webapp.storage.games.reactions import page_changed
from webapp.storage.games.store import SavedGame
from webapp.storage.pairing.presence import ASK_SECONDS
from webapp.storage.pairing.rooms import Member, Room
from webapp.storage.players.links import LinkKind, LinkTarget
from webapp.web.game.tournaments import visit_room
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


def _own_place(saved: SavedGame) -> tuple[Room | None, Member | None]:
    """Returns the game's room, if the watcher belongs to it. They stay in line while they watch."""
    room = session.rooms.of_game(saved.id)
    if room is None or session.rooms.own_member(room.id) is None:
        return room if room and room.host == session.player.key else None, None
    return visit_room(room.id)[0], session.rooms.own_member(room.id)


def _etag(saved: SavedGame, member: Member | None) -> str:
    return f"{saved.page_version}-{bool(member and member.game):d}"


@blueprint.get("/watch/<secret>")
def show(secret: str) -> ResponseReturnValue:
    saved = load_watched(secret)
    room, member = _own_place(saved)
    if "next" in request.args and member and member.game:
        return to_game(member.game)
    context = {"secret": secret, "etag": _etag(saved, member), "room": room, "member": member}
    return render_template("watching/show.html", watched=watched(saved), **context)


@blueprint.get("/watch/<secret>/version")
def version(secret: str) -> ResponseReturnValue:
    saved = load_watched(secret)
    _, member = _own_place(saved)
    seconds = ASK_SECONDS if member else seconds_until(due_time(saved.match))
    return answer_poll(_etag(saved, member), [page_row(saved)], seconds)
