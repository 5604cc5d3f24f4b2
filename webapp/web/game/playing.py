"""The page of a game that is being played, and the small update that follows a shot."""

from collections.abc import Iterable

from flask import render_template, request

from webapp.play.analysis.hints import advise, suggest
from webapp.play.scenes import Playing, Status
from webapp.rules.cells import Cell
from webapp.rules.search.budget import Budget
from webapp.rules.volleys import still_open
from webapp.web.display.boards import changed_cells, own_board, target_board
from webapp.web.http.rate_limits import count_costly


def playing_page(scene: Playing, aimed: Iterable[Cell], context: dict[str, object]) -> str:
    game, view = scene.game, scene.battle.target
    your_turn = scene.status is Status.YOUR_TURN
    # A player can aim a salvo while a friend takes their turn.
    aiming = game.rules.salvo and (your_turn or (game.mode.remote and not scene.can_close))
    target = target_board(view, control="checkbox" if aiming else "button" if your_turn else "")
    aimed = still_open(view, aimed) if aiming else set()
    target.aim_at(aimed)
    advice, suggested = None, []
    if scene.hint_shown:
        count_costly()
        budget = Budget()
        advice = advise(view, budget)
        suggested = suggest(view, advice, game.shots_due, budget)
        target.add_heat(advice, suggested)
    return render_template(
        "games/playing.html",
        target=target,
        fleet=own_board(scene.battle),
        aiming=aiming,
        aimed=aimed,
        advice=advice,
        suggested=suggested,
        # The grid has not moved since the last shot, so it needs no guard against a double press.
        steady=_is_steady(scene) and request.referrer == request.base_url,
        **context,
    )


def can_update(before: Playing, after: Playing) -> bool:
    """Checks if a move left the page's controls as they were, so that `update` is enough."""
    return _is_steady(before) and _is_steady(after) and not after.game.rules.salvo


def update(before: Playing, after: Playing) -> str:
    """Renders only the cells and the texts that a shot has changed."""
    old, new = before.battle, after.battle
    fired_at = changed_cells(old.target, new.target)
    return render_template(
        "games/update.html",
        scene=after,
        target=target_board(new.target, control="button", only=fired_at),
        fleet=own_board(new, only=changed_cells(old.incoming, new.incoming)),
        sinking=old.target.wrecks != new.target.wrecks
        or old.incoming.wrecks != new.incoming.wrecks,
    )


def _is_steady(scene: Playing) -> bool:
    """Checks if one shot follows another on this page, with no hint or other person between."""
    return scene.status is Status.YOUR_TURN and not (scene.game.mode.two_people or scene.hint_shown)
