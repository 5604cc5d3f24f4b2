"""Loads a review from the cache, or works it out within the rate limit."""

from webapp.play.analysis.reviews import (
    Review,
    cache_review,
    cached_review,
    review_game,
    with_admiral,
)
from webapp.storage.games.store import SavedGame
from webapp.web.http.rate_limits import count_costly
from webapp.web.http.sessions import session


def review_of(saved: SavedGame, side: int, *, needs_admiral: bool = True) -> Review:
    review = cached_review(session.reviews, saved, side)
    if review and not (needs_admiral and review.admiral_shots is None):
        return review
    count_costly()
    review = review or review_game(saved.match, side)
    if needs_admiral:
        review = with_admiral(review, saved.match, side)
    cache_review(session.reviews, saved, side, review)
    return review
