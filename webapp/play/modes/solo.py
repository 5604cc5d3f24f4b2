"""One player sinks a hidden fleet in as few shots as they can. Nobody fires back."""

from random import Random

from webapp.play.fleets import another_layout
from webapp.play.modes.mode import Mode, Setup
from webapp.rules.game import Game
from webapp.rules.match import Match, Nobody, Person
from webapp.rules.search.budget import Budget


class Solo(Mode):
    code = "solo"
    asks = ()

    def start(self, setup: Setup, rng: Random, _budget: Budget) -> Match:
        return self._match(Game.solo(setup.rules, setup.layout), (Person(), Nobody()), rng)

    def rematch(self, match: Match, rng: Random, _same_fleet: bool) -> Match:
        rules, budget = match.game.rules, Budget()
        hidden = another_layout(rules, match.game.layout(1) or (), rng, budget)
        return self.start(Setup(rules, hidden), rng, budget)
