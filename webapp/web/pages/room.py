"""A room's page, which is the host's projector and a player's place between games."""

from typing import NamedTuple

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.course.uploads.spreadsheet import to_csv
from webapp.play.pairing.standings import Activity, Standing, standings
from webapp.play.pairing.tournament import RoomStage, is_pairing, stage_of
from webapp.rules.errors import RuleError
from webapp.rules.messages import Message
from webapp.storage.errors import DamagedRecordError, DeadLinkError, NotFoundError
from webapp.storage.games.store import SavedGame
from webapp.storage.pairing.presence import ASK_SECONDS
from webapp.storage.pairing.rooms import Member, MemberState, Room
from webapp.web.game.tournaments import tournament_of, visit_room
from webapp.web.game.watched import load_watched, page_row, watched
from webapp.web.http.errors import no_such_room
from webapp.web.http.responses import download, see_other, to_game
from webapp.web.http.sessions import session
from webapp.web.http.waiting import answer_poll
from webapp.web.links import printed_link

blueprint = Blueprint("room", __name__, url_prefix="/rooms/<secret>")
blueprint.register_error_handler(NotFoundError, no_such_room)


class RoomScene(NamedTuple):
    room: Room
    stage: RoomStage
    is_pairing: bool
    seconds_left: float
    standings: list[Standing]
    own: Member | None
    is_host: bool
    leading_game: SavedGame | None  # A player who is not the host is not shown it.

    @property
    def etag(self) -> str:
        away = sum(each.activity is Activity.AWAY for each in self.standings)
        game = self.leading_game.page_version if self.leading_game else 0
        stage = f"{self.stage}-{self.is_pairing:d}-{away if self.is_pairing else 0}"
        return f"{self.room.version}-{stage}-{game}"


@blueprint.errorhandler(RuleError)
def refuse(error: RuleError) -> ResponseReturnValue:
    return _page(_scene((request.view_args or {})["secret"]), error.message), 422


def _scene(secret: str) -> RoomScene:
    now = session.uptime()
    room, members = visit_room(secret)
    own = session.rooms.own_member(secret)
    ranked, is_host = standings(members, now), room.host == session.player.key
    return RoomScene(
        room,
        stage_of(room, now),
        is_pairing(room, now),
        (room.ends or now) - now,
        ranked,
        own,
        is_host,
        _leading_game(ranked) if is_host or not own else None,
    )


def _leading_game(ranked: list[Standing]) -> SavedGame | None:
    secret = next((each.member.watch for each in ranked if each.member.watch), None)
    try:
        return load_watched(secret) if secret else None
    except (DamagedRecordError, DeadLinkError, NotFoundError):
        return None


def _page(scene: RoomScene, notice: str = "") -> str:
    shows_link = scene.is_host or (scene.own is None and not scene.room.locked)
    return render_template(
        "rooms/show.html",
        scene=scene,
        room=scene.room,
        notice=notice,
        link=printed_link("rooms.join", scene.room.id) if shows_link else None,
        watched=scene.leading_game and watched(scene.leading_game),
    )


@blueprint.get("")
def show(secret: str) -> ResponseReturnValue:
    scene = _scene(secret)
    if "next" in request.args and scene.own and scene.own.game:
        return to_game(scene.own.game)
    return _page(scene)


@blueprint.get("/version")
def version(secret: str) -> ResponseReturnValue:
    scene = _scene(secret)
    # While people gather, each newcomer would wake every player's page. Those can wait a moment.
    rows = [] if scene.stage is RoomStage.GATHERING and not scene.is_host else [scene.room.row]
    rows += [page_row(scene.leading_game)] if scene.leading_game else []
    is_timed = scene.stage is RoomStage.RUNNING or not rows
    return answer_poll(scene.etag, rows, ASK_SECONDS if is_timed else None)


@blueprint.post("/pause")
def pause(secret: str) -> ResponseReturnValue:
    state = MemberState.PAUSED if request.form.get("pause") == "on" else MemberState.PLAYING
    with session.transaction():
        own = session.rooms.own_member(secret) or abort(404)
        session.rooms.set_state(session.rooms.load(secret), own.id, state)
    if game_id := request.form.get("game"):
        return to_game(game_id)
    return see_other(".show", secret=secret)


@blueprint.post("/away")
def away(secret: str) -> ResponseReturnValue:
    if own := session.rooms.own_member(secret):
        session.rooms.note_away(own)
    return "", 204


def _hosted_room(secret: str) -> Room:
    room = session.rooms.load(secret)
    if room.host != session.player.key:
        abort(403, Message("Only the room's host can do that."))
    return room


@blueprint.post("")
def manage(secret: str) -> ResponseReturnValue:
    form, tournament = request.form, tournament_of(secret)
    with session.transaction():
        room = _hosted_room(secret)
        if "begin" in form:
            tournament.begin()
        elif "end" in form:
            tournament.end_now()
        elif "again" in form:
            tournament.reopen()
        elif "lock" in form:
            session.rooms.set_locked(room, locked=form["lock"] == "on")
        elif "remove" in form:
            tournament.remove(form.get("remove", type=int))
        elif "delete" in form:
            tournament.end_now()
            session.rooms.delete(room)
            return see_other("rooms.index")
    return see_other(".show", secret=secret)


@blueprint.get("/results.csv")
def results(secret: str) -> ResponseReturnValue:
    _hosted_room(secret)
    rows: list[list[str | int]] = [["rank", "name", "points", "losses", "hits"]]
    for rank, member, _ in _scene(secret).standings:
        rows.append([rank, member.name, member.wins, member.losses, member.hits])
    return download(to_csv(rows), "results.csv", "text/csv")
