"""Against the computer, whose whole reply follows the player's shot at once."""

from dataclasses import replace
from random import Random

from webapp.bots.hiding import hide_well
from webapp.bots.strategies import STRATEGIES
from webapp.play.fleets import another_layout
from webapp.play.modes.mode import Mode, Setup
from webapp.rules.budget import Budget
from webapp.rules.game import Game
from webapp.rules.match import Computer, Level, Match, Person
from webapp.rules.placing import random_layout

LEVEL_STRATEGIES = {
    Level.EASY: "random",
    Level.MEDIUM: "hunt",
    Level.HARD: "density",
    Level.ADMIRAL: "admiral",
}


class AgainstComputer(Mode):
    code = "computer"
    asks = ("level", "fleet")
    can_keep_fleet = True

    def start(self, setup: Setup, rng: Random, budget: Budget) -> Match:
        hide = hide_well if setup.level is Level.ADMIRAL else random_layout
        theirs = another_layout(setup.rules, setup.layout, rng, budget, hide)
        game = Game.start(setup.rules, (setup.layout, theirs))
        return self._match(game, (Person(), Computer(setup.level)), rng)

    def rematch(self, match: Match, rng: Random, same_fleet: bool) -> Match:
        rules, layout, budget = match.game.rules, match.game.layout(0) or (), Budget()
        if not same_fleet:
            layout = another_layout(rules, layout, rng, budget)
        return self.start(Setup(rules, layout, match.level or Level.MEDIUM), rng, budget)

    def after_shot(self, match: Match) -> Match:
        game, budget = match.game, Budget()
        while isinstance(seat := match.seats[game.turn], Computer) and game.winner is None:
            view = game.views[game.turn]
            rng = Random(f"{match.seed} {len(view.shots)}")
            game = game.fire(game.turn, STRATEGIES[LEVEL_STRATEGIES[seat.level]](view, rng, budget))
        return replace(match, game=game)
