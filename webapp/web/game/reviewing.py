"""Loads a review from the cache, or has it worked out within the rate limit."""

from functools import partial

from webapp.play.analysis.reviews import Review, cache_review, cached_review, complete_review
from webapp.storage.games.store import SavedGame
from webapp.web.http.rate_limits import count_costly
from webapp.web.http.sessions import session
from webapp.web.http.slow_work import result_of, slow_work


def stored_review(saved: SavedGame, side: int, *, needs_admiral: bool) -> Review | None:
    review = cached_review(session.reviews, saved, side)
    return review if _is_complete(review, needs_admiral) else None


def _is_complete(review: Review | None, needs_admiral: bool) -> bool:
    return review is not None and not (needs_admiral and review.admiral_shots is None)


def review_of(saved: SavedGame, side: int, *, needs_admiral: bool) -> Review | None:
    """Returns None if the review is still waiting in the queue."""
    key = "review", saved.id, side, needs_admiral
    begun = cached_review(session.reviews, saved, side)
    if _is_complete(begun, needs_admiral):
        return begun
    if key not in slow_work().jobs:
        count_costly()
    job = result_of(key, partial(complete_review, begun, saved.match, side, needs_admiral))
    if job is None:
        return None
    cache_review(session.reviews, saved, side, job.result())
    slow_work().forget(key)
    return job.result()
