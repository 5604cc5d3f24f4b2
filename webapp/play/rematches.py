"""The state of a rematch that one friend has offered to the other."""

from enum import StrEnum
from typing import NamedTuple

from webapp.storage.errors import DamagedRecordError, NotFoundError
from webapp.storage.games.store import Games, SavedGame


class OfferState(StrEnum):
    WAITING = "waiting"  # A fleet is still to be placed.
    BEGUN = "begun"
    PLAYED = "played"
    WITHDRAWN = "withdrawn"
    DECLINED = "declined"
    LAPSED = "lapsed"  # The rematch no longer exists, and neither player is known to have ended it.


class Offer(NamedTuple):
    state: OfferState
    game: str | None  # The id of the rematch, while it exists.
    yours: bool  # You made the offer.


def latest_offer(games: Games, finished: SavedGame) -> Offer | None:
    if (stored := games.latest_offer(finished)) is None:
        return None
    yours = stored.offered_by == finished.side
    try:
        match = games.load(stored.game).match
    except (NotFoundError, DamagedRecordError):
        if None in (stored.offered_by, stored.ended_by):
            return Offer(OfferState.LAPSED, None, yours)
        withdrawn = stored.ended_by == stored.offered_by
        return Offer(OfferState.WITHDRAWN if withdrawn else OfferState.DECLINED, None, yours)
    if match.game.unplaced:
        return Offer(OfferState.WAITING, stored.game, yours)
    return Offer(OfferState.PLAYED if match.over else OfferState.BEGUN, stored.game, yours)
