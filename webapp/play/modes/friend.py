"""Two people in two browsers, joined by an invitation link."""

from dataclasses import replace

from webapp.play.modes.hotseat import Hotseat
from webapp.play.modes.two_people import TwoPeople
from webapp.rules.match import Match

GONE_AFTER_SECONDS = 24 * 60 * 60


class Friend(TwoPeople):
    code = "friend"
    remote = True

    def for_one_player(self, match: Match) -> Match:
        return Hotseat().put_down(replace(match, mode=Hotseat.code))

    def can_discard(self, match: Match) -> bool:
        """Once both fleets are placed, neither player can delete the game alone."""
        return bool(match.game.unplaced)

    def can_close(self, match: Match, seat: int, idle_seconds: float) -> bool:
        waiting = not (match.over or match.game.unplaced) and match.game.turn != seat
        return waiting and idle_seconds >= GONE_AFTER_SECONDS
