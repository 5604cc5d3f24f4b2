"""Draws a game as it stands, at whichever stage, for the browser that asks."""

from collections.abc import Iterable

from flask import render_template, request
from flask.typing import ResponseReturnValue

from webapp.play.analysis.hints import advise, suggest
from webapp.play.analysis.reviews import cached_review
from webapp.play.game_result import aftermath_of
from webapp.play.modes.friend import GONE_AFTER_SECONDS
from webapp.play.rematches import latest_offer
from webapp.play.scenes import Scene, Status, scene_of
from webapp.rules.cells import Cell
from webapp.rules.game import other
from webapp.rules.origins import Daily
from webapp.rules.search.budget import Budget
from webapp.rules.volleys import still_open
from webapp.storage.games.store import SavedGame
from webapp.web.clock import now
from webapp.web.display.boards import Board, Only, fleet_board, target_board, touched
from webapp.web.display.daily_card import daily_card
from webapp.web.game.reviewing import review_of
from webapp.web.game.shared_device import as_shown, give_pass
from webapp.web.http.rate_limits import count_costly
from webapp.web.http.responses import see_other
from webapp.web.http.sessions import session
from webapp.web.links import handout


def game_page(
    saved: SavedGame, notice: str = "", status: int = 200, aimed: Iterable[Cell] = ()
) -> ResponseReturnValue:
    return _whole_page(saved, scene_of(as_shown(saved), now()), notice, status, aimed)


def answer_to_move(
    before: SavedGame, after: SavedGame, aimed: Iterable[Cell]
) -> ResponseReturnValue:
    """For the page that made the move. If its controls stay, it is sent only what has changed."""
    scene = scene_of(after, now())
    if not _is_steady(scene) or scene.rules.salvo or before.match.shows_hint(scene.side):
        return _whole_page(after, scene, "", 200, aimed)
    target, incoming = (before.match.game.views[side] for side in (scene.side, other(scene.side)))
    return render_template(
        "games/update.html",
        scene=scene,
        target=target_board(scene.target, control="button", only=touched(target, scene.target)),
        fleet=_own_board(scene, touched(incoming, scene.incoming)),
        sinking=(target.wrecks, incoming.wrecks) != (scene.target.wrecks, scene.incoming.wrecks),
    )


def _is_steady(scene: Scene) -> bool:
    """Shot follows shot on one page, and nothing else comes between them."""
    return scene.status is Status.YOUR_TURN and not (scene.two_people or scene.hint_shown)


def _own_board(scene: Scene, only: Only = None) -> Board | None:
    return fleet_board(dict(enumerate(scene.fleet)), scene.incoming, only) if scene.fleet else None


def _whole_page(
    saved: SavedGame, scene: Scene, notice: str, status: int, aimed: Iterable[Cell]
) -> ResponseReturnValue:
    if scene.must_place:
        return see_other("setup.place", game_id=saved.id, **give_pass(saved))
    context = {
        "scene": scene,
        "notice": notice,
        "offer": latest_offer(session.games, saved) if scene.ending and scene.remote else None,
        "etag": etag_of(saved.version, saved.updated),
    }
    if scene.status is Status.HANDOVER:
        return render_template("games/handover.html", **context), status
    fleet = _own_board(scene)
    if not scene.begun:
        link = scene.invitation and handout("invitations.join", scene.invitation)
        return render_template("games/waiting.html", fleet=fleet, link=link, **context), status
    is_open = scene.status is Status.YOUR_TURN
    # A salvo can be aimed while a friend takes their turn.
    aiming = scene.rules.salvo and (is_open or scene.can_aim_ahead)
    control = "checkbox" if aiming else "button" if is_open else ""
    target = target_board(scene.target, control=control, revealed=scene.revealed)
    aimed = still_open(scene.target, aimed) if aiming else set()
    target.aim_at(aimed)
    advice, suggested = None, []
    if scene.hint_shown:
        count_costly()
        advice = advise(scene.target, budget := Budget())
        suggested = suggest(scene.target, advice, scene.shots_due, budget)
        target.add_heat(advice, suggested)
    # After a shot the grid is where it was, so the next one need not wait out a double press.
    steady = _is_steady(scene) and request.referrer == request.base_url
    context |= {"target": target, "fleet": fleet, "advice": advice, "steady": steady}
    context |= {"suggested": suggested, "aiming": aiming, "aimed": aimed}
    if scene.ending:
        context |= _ending(saved, scene)
    return render_template("games/show.html", **context), status


def _ending(saved: SavedGame, scene: Scene) -> dict[str, object]:
    """A review takes a while, so its figures come by a second request, with `?figures`.

    The daily's ending is all figures, so it waits for them.
    """
    daily = scene.origin if isinstance(scene.origin, Daily) else None
    against_admiral = not (scene.fleet or scene.origin)  # It has nobody else to compare with.
    review = cached_review(session.reviews, saved, scene.side)
    if "figures" in request.args or daily:
        review = review_of(saved, scene.side, needs_admiral=against_admiral)
    elif review and against_admiral and review.admiral_shots is None:
        review = None
    return {
        "aftermath": aftermath_of(saved, session.history),
        "review": review,
        "daily": daily and daily_card(daily.day, None if daily.second else scene.target),
        "attempted": scene.can_challenge and bool(session.attempts.at_challenge(saved.id)),
    }


def etag_of(version: int, updated: float) -> str:
    """A game's page changes with its version, and when the opponent counts as gone."""
    return f"{version}-idle" if now() - updated >= GONE_AFTER_SECONDS else str(version)
