"""Chooses and renders the page for a game's stage."""

from collections.abc import Iterable
from typing import assert_never

from flask import render_template
from flask.typing import ResponseReturnValue

from webapp.play.modes.friend import GONE_AFTER_SECONDS
from webapp.play.scenes import HandOver, Over, Placing, Playing, Waiting, scene_of
from webapp.rules.cells import Cell
from webapp.rules.view import View
from webapp.storage.games.store import SavedGame
from webapp.web.current_time import now
from webapp.web.display.boards import fleet_board
from webapp.web.game.opponents import opponent_context
from webapp.web.game.over import over_page
from webapp.web.game.playing import playing_page
from webapp.web.game.shared_device import grant_access
from webapp.web.http.action_cookie import clear_stamp
from webapp.web.http.responses import see_other
from webapp.web.links import printed_link


def game_page(
    saved: SavedGame, notice: str = "", status: int = 200, aimed: Iterable[Cell] = ()
) -> ResponseReturnValue:
    """Renders the game. `aimed` has the cells that stay ticked for a salvo."""
    scene = scene_of(saved, now())
    context: dict[str, object] = {
        "scene": scene,
        "game": scene.game,
        "notice": notice,
        "etag": etag_of(saved.page_version, saved.updated),
        **opponent_context(saved),
    }
    match scene:
        case Placing():
            return see_other("setup.place", game_id=saved.id, **grant_access(saved))
        case Waiting():
            return _waiting_page(scene, context), status
        case HandOver():
            clear_stamp()  # Only this screen's button leads to a fleet now, and Forward does not.
            return render_template("games/handover.html", **context), status
        case Playing():
            return playing_page(scene, aimed, context), status
        case Over():
            return over_page(scene, saved, context), status
        case unhandled:
            assert_never(unhandled)


def _waiting_page(scene: Waiting, context: dict[str, object]) -> str:
    fleet = fleet_board(dict(enumerate(scene.fleet)), View(scene.game.rules))
    link = scene.invitation and printed_link("invitations.join", scene.invitation)
    return render_template("games/waiting.html", fleet=fleet, link=link, **context)


def etag_of(version: int, updated: float) -> str:
    """A game's page changes with its version, and when the opponent has been away for a day."""
    return f"{version}-idle" if now() - updated >= GONE_AFTER_SECONDS else str(version)
