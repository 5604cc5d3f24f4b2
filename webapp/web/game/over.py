"""The page of a finished game."""

from contextlib import suppress

from flask import render_template, request

from webapp.play.analysis.reviews import Review, cached_review
from webapp.play.challenges import score_of
from webapp.play.game_result import game_result
from webapp.play.rematches import latest_offer
from webapp.play.scenes import Over
from webapp.play.streaks import streak_made
from webapp.rules.origins import Daily
from webapp.rules.view import View
from webapp.storage.errors import UnavailableError
from webapp.storage.games.attempts import Attempt
from webapp.storage.games.store import SavedGame
from webapp.web.current_time import today
from webapp.web.display.boards import own_board, target_board
from webapp.web.display.daily_card import daily_card
from webapp.web.game.reviewing import review_of
from webapp.web.http.sessions import session


def over_page(scene: Over, saved: SavedGame, context: dict[str, object]) -> str:
    game, view = scene.game, scene.battle.target
    daily = _about_daily(game.origin, view) if isinstance(game.origin, Daily) else {"daily": None}
    return render_template(
        "games/over.html",
        target=target_board(view, revealed=scene.revealed),
        fleet=own_board(scene.battle),
        result=game_result(saved, session.history),
        review=_review(scene, saved),
        score=score_of(saved),
        offer=latest_offer(session.games, saved) if game.mode.remote else None,
        attempts=attempts_shown(saved) if scene.can_challenge else [],
        **daily,
        **context,
    )


def attempts_shown(challenger: SavedGame) -> list[Attempt]:
    """Returns the attempts at a player's challenge. Their results are then no longer news."""
    with suppress(UnavailableError):  # On a full disk, they can still be shown.
        session.attempts.mark_seen(challenger.id)
    return session.attempts.at_challenge(challenger.id)


def _about_daily(daily: Daily, view: View) -> dict[str, object]:
    played = session.attempts.dailies()
    return {
        "daily": daily_card(daily, view),
        "streak": streak_made(daily.day, played),
        "newer_waits": today() > daily.day and today() not in played,
    }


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
