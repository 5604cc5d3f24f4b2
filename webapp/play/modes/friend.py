"""Two people in two browsers, joined by an invitation link."""

from dataclasses import replace
from random import Random

from webapp.play.fleets import another_layout
from webapp.play.modes.mode import Setup
from webapp.play.modes.remote import Remote
from webapp.rules.clock import Clock
from webapp.rules.game import SIDES
from webapp.rules.match import Match
from webapp.rules.search.budget import Budget

GONE_AFTER_SECONDS = 24 * 60 * 60


class Friend(Remote):
    code = "friend"
    asks = ("name", "fleet", "clock")

    def start(self, setup: Setup, rng: Random, budget: Budget) -> Match:
        match = super().start(setup, rng, budget)
        return replace(match, clock=Clock(setup.clock) if setup.clock else None)

    def rematch(self, match: Match, rng: Random, same_fleet: bool) -> Match:
        again = super().rematch(match, rng, same_fleet)
        if match.clock is None:
            return again
        game, budget = match.game, Budget()
        drafts = (
            another_layout(game.rules, game.layout(side) or (), rng, budget) for side in SIDES
        )
        return replace(again, clock=Clock(match.clock.seconds, drafts=tuple(drafts)))

    def can_discard(self, match: Match) -> bool:
        """Once both fleets are placed, neither player can delete the game alone."""
        return bool(match.game.unplaced)

    def can_close(self, match: Match, seat: int, idle_seconds: float) -> bool:
        waiting = not (match.over or match.game.unplaced or match.clock) and match.game.turn != seat
        return waiting and idle_seconds >= GONE_AFTER_SECONDS
