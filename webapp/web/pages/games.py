"""The game page, and everything that can be done from it."""

import time
from collections.abc import Callable
from random import Random

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play import starting, turns
from webapp.play.advice import advise
from webapp.play.scene import Status, scene_of
from webapp.rules.budget import Budget
from webapp.rules.cells import parse_cell
from webapp.rules.errors import RuleError
from webapp.rules.gamefile.report import format_file
from webapp.storage.errors import DamagedRecordError, NotFoundError, StaleError
from webapp.storage.games import Saved
from webapp.storage.records import Level, Mode, Record
from webapp.web.boards import fleet_board, target_board
from webapp.web.forms.play import MoveForm
from webapp.web.links import invitation_link
from webapp.web.responses import download, see_other
from webapp.web.sessions import session
from webapp.web.throttle import count_costly, count_new_game

blueprint = Blueprint("games", __name__, url_prefix="/games/<game_id>")

STALE = "The game had already moved on, so that changed nothing. This is how it stands."


def last_level() -> Level:
    return Level(session.get("level", Level.MEDIUM))


def begin(record: Record) -> ResponseReturnValue:
    if record.mode is Mode.COMPUTER:
        session["level"] = record.level
    return to_game(session.games.create(record))


def to_game(game_id: str) -> ResponseReturnValue:
    return see_other("games.show", game_id=game_id)


@blueprint.get("")
def show(game_id: str) -> ResponseReturnValue:
    return _page(session.games.load(game_id))


def _page(saved: Saved, notice: str = "", status: int = 200) -> ResponseReturnValue:
    scene = scene_of(saved, time.time())
    if scene.must_place:
        return see_other("setup.place", game_id=saved.id)
    context = {"scene": scene, "notice": notice, "rematch_offered": _offered_rematch(saved)}
    if scene.status is Status.HANDOVER:
        return render_template("games/handover.html", **context), status
    fleet = scene.fleet and fleet_board(dict(enumerate(scene.fleet)), scene.incoming)
    if not scene.begun:
        link = scene.invitation and invitation_link(scene.invitation)
        return render_template("games/waiting.html", fleet=fleet, link=link, **context), status
    is_open = scene.status is Status.YOUR_TURN
    target = target_board(scene.target, is_open=is_open, revealed=scene.revealed)
    advice = None
    if scene.hint_shown:
        count_costly()
        advice = advise(scene.target, Budget())
        target.add_heat(advice)
    page = render_template("games/show.html", target=target, fleet=fleet, advice=advice, **context)
    return page, status


@blueprint.errorhandler(RuleError)
@blueprint.errorhandler(StaleError)
def refuse(error: Exception) -> ResponseReturnValue:
    """Nothing was changed: show the game as it stands, with the reason."""
    try:
        saved = session.games.load((request.view_args or {})["game_id"])
    except NotFoundError:
        return see_other("home.index")
    if isinstance(error, StaleError):
        return _page(saved, STALE, 409)
    return _page(saved, str(error), 422)


def _act(
    game_id: str, action: Callable[[Saved], Record], *, when_stale: bool = False
) -> ResponseReturnValue:
    saved = session.games.load(game_id)
    # On a shared device, a stale page may speak for the wrong player.
    lenient = when_stale and saved.record.mode is not Mode.HOTSEAT
    if MoveForm().version.data != saved.version and not lenient:
        raise StaleError
    if (record := action(saved)) != saved.record:
        session.games.save(saved, record)
    return to_game(game_id)


@blueprint.post("")
def fire(game_id: str) -> ResponseReturnValue:
    cell = request.form.get("cell", "")
    return _act(game_id, lambda saved: turns.take_shot(saved, parse_cell(cell)))


@blueprint.post("/resign")
def resign(game_id: str) -> ResponseReturnValue:
    return _act(game_id, turns.resign, when_stale=True)


@blueprint.post("/hint")
def hint(game_id: str) -> ResponseReturnValue:
    return _act(game_id, turns.take_hint)


@blueprint.post("/handover")
def hand_over(game_id: str) -> ResponseReturnValue:
    return _act(game_id, turns.hand_over)


@blueprint.post("/close")
def close(game_id: str) -> ResponseReturnValue:
    return _act(game_id, lambda saved: turns.close(saved, time.time()))


@blueprint.post("/discard")
def discard(game_id: str) -> ResponseReturnValue:
    try:
        saved = session.games.load(game_id)
    except DamagedRecordError:
        session.games.leave(game_id)
    else:
        if not turns.can_discard(saved.record):
            raise RuleError("This game cannot be discarded now.")
        session.games.discard(saved)
    return see_other("home.index")


@blueprint.post("/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    saved = session.games.load(game_id)
    if offered := _offered_rematch(saved):
        return to_game(offered)
    count_new_game()
    record = starting.rematch(
        saved.record, Random(), same_fleet=request.form.get("fleet") == "same"
    )
    if record.mode is not Mode.FRIEND:
        return begin(record)
    try:
        return to_game(session.games.rematch(saved, record))
    except NotFoundError:
        raise RuleError("Your opponent has deleted this game. Send a new invitation.") from None
    except StaleError:  # Both asked at once: take the other's offer.
        return to_game(_offered_rematch(session.games.load(game_id)) or game_id)


def _offered_rematch(saved: Saved) -> str | None:
    offered = saved.record.rematch
    return offered if offered and session.games.version(offered) else None


@blueprint.get("/version")
def version(game_id: str) -> ResponseReturnValue:
    """For a waiting page to poll: one lookup, and no record is read."""
    current = str(session.games.version(game_id) or abort(404))
    response = Response(current, mimetype="text/plain")
    response.set_etag(current)
    return response.make_conditional(request)


@blueprint.get("/fleet.txt")
def fleet_file(game_id: str) -> ResponseReturnValue:
    scene = scene_of(session.games.load(game_id), time.time())
    return download(format_file(scene.rules, scene.fleet or abort(404)), "fleet.txt")
