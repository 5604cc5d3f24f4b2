"""A review, for whichever page shows its figures."""

from webapp.play.review import Review, cached_review, review_and_cache
from webapp.storage.games import Saved
from webapp.web.sessions import session
from webapp.web.throttle import count_costly


def review_of(saved: Saved, side: int) -> Review:
    if (review := cached_review(session.reviews, saved, side)) is None:
        count_costly()
        review = review_and_cache(session.reviews, saved, side)
    return review
