"""The page of a finished game."""

from flask import render_template, request

from webapp.play.analysis.reviews import Review, cached_review
from webapp.play.game_result import game_result
from webapp.play.rematches import latest_offer
from webapp.play.scenes import Over
from webapp.rules.origins import Daily
from webapp.storage.games.store import SavedGame
from webapp.web.display.boards import own_board, target_board
from webapp.web.display.daily_card import daily_card
from webapp.web.game.reviewing import review_of
from webapp.web.http.sessions import session


def over_page(scene: Over, saved: SavedGame, context: dict[str, object]) -> str:
    game, view = scene.game, scene.battle.target
    review, daily = _review(scene, saved), None
    if isinstance(game.origin, Daily):
        daily = daily_card(game.origin.day, None if game.origin.second else view)
    return render_template(
        "games/over.html",
        target=target_board(view, revealed=scene.revealed),
        fleet=own_board(scene.battle),
        result=game_result(saved, session.history),
        review=review,
        daily=daily,
        offer=latest_offer(session.games, saved) if game.mode.remote else None,
        attempted=scene.can_challenge and bool(session.attempts.at_challenge(saved.id)),
        **context,
    )


def _review(scene: Over, saved: SavedGame) -> Review | None:
    """Returns the review if it is ready, or if this request should wait for it.

    A review is slow, so the page fetches it by a second request, with `?figures`. The daily
    fleet's page is mostly figures, so it always waits.
    """
    game = scene.game
    # A solo player has no opponent, so the page compares their score with the admiral's.
    needs_admiral = not (scene.battle.fleet or game.origin)
    if "figures" in request.args or isinstance(game.origin, Daily):
        return review_of(saved, game.side, needs_admiral=needs_admiral)
    review = cached_review(session.reviews, saved, game.side)
    if review and needs_admiral and review.admiral_shots is None:
        return None
    return review
