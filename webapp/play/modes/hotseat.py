"""Two people on one device. Between turns nobody holds the device, and it shows neither fleet."""

from dataclasses import replace

from webapp.play.modes.two_people import TwoPeople
from webapp.rules.game import SIDES
from webapp.rules.match import Match


class Hotseat(TwoPeople):
    code = "hotseat"
    counts = False  # The browser is both the winner and the loser.
    shares_device = True

    def acting_side(self, match: Match, _seat: int) -> int | None:
        return match.winner if match.over else _holder(match)

    def put_down(self, match: Match) -> Match:
        return _held_by(match, None)

    def hand_over(self, match: Match) -> Match:
        """Puts the device down after a turn, or picks it up for the next turn."""
        if match.over or _holder(match) == match.next_to_act:
            return super().hand_over(match)
        return _held_by(match, match.next_to_act if _holder(match) is None else None)


def _holder(match: Match) -> int | None:
    return next((side for side in SIDES if match.person(side).has_device), None)


def _held_by(match: Match, holder: int | None) -> Match:
    for side in SIDES:
        match = match.with_seat(side, replace(match.person(side), has_device=side == holder))
    return match
