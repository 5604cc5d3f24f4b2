"""What the modes for two people have in common."""

from random import Random
from typing import ClassVar

from webapp.play.modes.mode import Mode, Setup
from webapp.rules.game import SIDES, Game, other
from webapp.rules.match import Match, Person
from webapp.rules.search.budget import Budget


class TwoPeople(Mode):
    asks: ClassVar[tuple[str, ...]] = ("name", "fleet")
    opponent = Person
    two_people = True

    def start(self, setup: Setup, rng: Random, _budget: Budget) -> Match:
        game = Game.start(setup.rules, (setup.layout, None))
        return self._match(game, (self._seat(setup.name), self._seat("")), rng)

    def rematch(self, match: Match, rng: Random, _same_fleet: bool) -> Match:
        """Both players place new fleets, and the other player fires first."""
        game = Game.start(match.game.rules, (None, None), other(match.game.first))
        host, guest = (self._seat(match.person(side).name, match.wins(side)) for side in SIDES)
        return self._match(game, (host, guest), rng)

    def _seat(self, name: str, wins: int = 0) -> Person:
        return Person(name, has_device=not self.shares_device, wins=wins)
