"""The game page, and everything that can be done from it."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play import turns
from webapp.play.advice import advise
from webapp.play.aftermath import aftermath_of
from webapp.play.modes import mode_of
from webapp.play.modes.friend import GONE_AFTER_SECONDS
from webapp.play.offers import latest_offer
from webapp.play.review import cached_review
from webapp.play.scene import Scene, Status, scene_of
from webapp.play.summary import summarise
from webapp.rules.budget import Budget
from webapp.rules.cells import parse_cell
from webapp.rules.errors import RuleError
from webapp.rules.gamefile.report import format_file
from webapp.rules.match import Match
from webapp.storage.errors import DamagedRecordError, NotFoundError, StaleError
from webapp.storage.games import Saved
from webapp.web.boards import fleet_board, target_board
from webapp.web.chance import new_rng
from webapp.web.handing_over import as_shown, give_pass, names_version, needs_pass
from webapp.web.links import invitation_link
from webapp.web.responses import download, see_other, to_game
from webapp.web.reviewing import review_of
from webapp.web.sessions import session
from webapp.web.starting import begin
from webapp.web.throttle import count_costly, count_new_game

blueprint = Blueprint("games", __name__, url_prefix="/games/<game_id>")

STALE = "The game had moved on, so that changed nothing."


@blueprint.get("")
def show(game_id: str) -> ResponseReturnValue:
    return _page(session.games.load(game_id))


def _page(saved: Saved, notice: str = "", status: int = 200) -> ResponseReturnValue:
    scene = scene_of(as_shown(saved), time.time())
    if scene.must_place:
        return see_other("setup.place", game_id=saved.id, **give_pass(saved))
    context = {
        "scene": scene,
        "notice": notice,
        "offer": latest_offer(session.games, saved) if scene.ending and scene.remote else None,
        "etag": _etag(saved.version, saved.updated),
    }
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
    # After a shot the grid is where it was, so the next one need not wait out a double press.
    steady = is_open and not (scene.two_people or advice) and request.referrer == request.base_url
    context |= {"target": target, "fleet": fleet, "advice": advice, "steady": steady}
    if scene.ending:
        context |= _ending(saved, scene)
    return render_template("games/show.html", **context), status


def _ending(saved: Saved, scene: Scene) -> dict[str, object]:
    """A review takes a while, so its figures come by a second request, with `?figures`."""
    wanted = "figures" in request.args
    review = (
        review_of(saved, scene.side)
        if wanted
        else cached_review(session.reviews, saved, scene.side)
    )
    return {"aftermath": aftermath_of(saved, session.history), "review": review}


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


def _act(saved: Saved, action: Callable[[Match, int], Match]) -> ResponseReturnValue:
    if not names_version(saved):
        raise StaleError
    return _save(saved, action(saved.match, saved.side))


def _save(saved: Saved, match: Match) -> ResponseReturnValue:
    if match != saved.match:
        session.games.save(saved, summarise(match))
        saved = replace(saved, match=match, version=saved.version + 1)
    return to_game(saved.id, **give_pass(saved))


@blueprint.post("")
def fire(game_id: str) -> ResponseReturnValue:
    cell = request.form.get("cell", "")
    saved = session.games.load(game_id)
    return _act(saved, lambda match, seat: turns.take_shot(match, seat, parse_cell(cell)))


@blueprint.post("/resign")
def resign(game_id: str) -> ResponseReturnValue:
    """Whatever has been fired since the page was drawn, the player still means it."""
    with session.games.locked(game_id) as saved:
        if mode_of(saved.match).shares_device:  # There, an old page may be the other player's.
            return _act(saved, turns.resign)
        return _save(saved, turns.resign(saved.match, saved.side))


@blueprint.post("/hint")
def hint(game_id: str) -> ResponseReturnValue:
    return _act(session.games.load(game_id), turns.take_hint)


@blueprint.post("/handover")
def hand_over(game_id: str) -> ResponseReturnValue:
    action = turns.take_device if "take" in request.form else turns.hand_over
    return _act(session.games.load(game_id), action)


@blueprint.post("/close")
def close(game_id: str) -> ResponseReturnValue:
    saved = session.games.load(game_id)
    return _act(saved, partial(turns.close, idle_seconds=time.time() - saved.updated))


@blueprint.post("/discard")
def discard(game_id: str) -> ResponseReturnValue:
    try:
        with session.games.locked(game_id) as saved:
            if not mode_of(saved.match).can_discard(saved.match):
                raise RuleError("This game cannot be discarded now.")
            session.games.discard(saved)
    except DamagedRecordError:
        session.games.leave(game_id)
    if finished := session.games.offered_after(game_id):
        return to_game(finished)
    return see_other("home.index")


@blueprint.post("/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    saved = session.games.load(game_id)
    offer = latest_offer(session.games, saved)
    if offer and offer.game:
        return to_game(offer.game)
    if "join" in request.form:  # The offer has gone, and the page will say so.
        return to_game(game_id)
    count_new_game()
    same_fleet, move_up = request.form.get("fleet") == "same", "move_up" in request.form
    match = turns.rematch(saved.match, new_rng(), same_fleet=same_fleet, move_up=move_up)
    if not mode_of(match).remote:
        return begin(match)
    try:
        return to_game(session.games.offer_rematch(saved, match))
    except NotFoundError:
        raise RuleError("Your opponent has deleted this game. Send a new invitation.") from None
    except StaleError:  # Both asked at once: take the other's offer.
        offer = latest_offer(session.games, saved)
        return to_game((offer and offer.game) or game_id)


@blueprint.get("/version")
def version(game_id: str) -> ResponseReturnValue:
    """For a waiting page to poll: one lookup, and no record is read."""
    glance = session.games.glance(game_id) or abort(404)
    response = Response(str(glance.version), mimetype="text/plain")
    response.set_etag(_etag(*glance))
    return response.make_conditional(request)


def _etag(version: int, updated: float) -> str:
    """A game's page changes with its version, and when the opponent counts as gone."""
    return f"{version}-idle" if time.time() - updated >= GONE_AFTER_SECONDS else str(version)


@blueprint.get("/fleet.txt")
def fleet_file(game_id: str) -> ResponseReturnValue:
    saved = session.games.load(game_id)
    if needs_pass(saved) and not names_version(saved):
        abort(404)
    scene = scene_of(saved, time.time())
    return download(format_file(scene.rules, scene.fleet or abort(404)), "fleet.txt")
