"""The page of a finished game."""

from contextlib import suppress
from functools import partial

from flask import render_template, request

from webapp.play.analysis.reviews import Review
from webapp.play.challenges import score_of
from webapp.play.game_result import game_result, is_margin_slow, margin_of
from webapp.play.rematches import latest_offer
from webapp.play.scenes import Over
from webapp.play.streaks import streak_made
from webapp.rules.origins import Challenge, Daily
from webapp.rules.view import View
from webapp.storage.errors import UnavailableError
from webapp.storage.games.attempts import Attempt
from webapp.storage.games.store import SavedGame
from webapp.web.current_time import today
from webapp.web.display.boards import own_board, target_board
from webapp.web.display.daily_card import daily_card
from webapp.web.game.reviewing import review_of, stored_review
from webapp.web.game.seen_fleets import note_fleet_seen
from webapp.web.http.sessions import session
from webapp.web.http.slow_work import result_of


def over_page(scene: Over, saved: SavedGame, context: dict[str, object]) -> str:
    game, view = scene.game, scene.battle.target
    daily = _about_daily(game.origin, view) if isinstance(game.origin, Daily) else {"daily": None}
    if isinstance(game.origin, Challenge):
        note_fleet_seen(saved.match)
    margin, review = _margin(saved), _review(scene, saved)
    return render_template(
        "games/over.html",
        target=target_board(view, revealed=scene.revealed),
        fleet=own_board(scene.battle),
        result=game_result(saved, session.history),
        **margin,
        review=review,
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


def _margin(saved: SavedGame) -> dict[str, object]:
    if not is_margin_slow(saved.match):
        return {"margin": margin_of(saved.match), "has_margin": True}
    job = result_of(("margin", saved.id), partial(margin_of, saved.match))
    return {"margin": job and job.result(), "has_margin": job is not None}


def _review(scene: Over, saved: SavedGame) -> Review | None:
    """A review is slow, so the page fetches it by a second request, with `?figures`."""
    game = scene.game
    # A solo player has no opponent, so the page compares their score with the admiral's.
    needs_admiral = not (scene.battle.fleet or game.origin)
    if "figures" in request.args and request.method == "GET":
        return review_of(saved, game.side, needs_admiral=needs_admiral)
    return stored_review(saved, game.side, needs_admiral=needs_admiral)
