"""What the modes for two people in two browsers have in common."""

from dataclasses import replace

from webapp.play.modes.hotseat import Hotseat
from webapp.play.modes.two_people import TwoPeople
from webapp.rules.match import Match


class Remote(TwoPeople):
    remote = True

    def is_valid(self, match: Match) -> bool:
        clock = match.clock
        lacks_drafts = (
            clock and clock.since is not None and match.game.unplaced and not clock.drafts
        )
        return super().is_valid(match) and not lacks_drafts

    def for_one_player(self, match: Match) -> Match:
        return Hotseat().put_down(replace(match, mode=Hotseat.code, clock=None))
