"""Against the computer, whose whole reply follows the player's shot at once."""

from dataclasses import replace
from random import Random

from webapp.bots.hiding import hide_well
from webapp.bots.strategies import STRATEGIES
from webapp.play.fleets import another_layout
from webapp.play.modes.mode import Mode, Setup
from webapp.rules.budget import REQUEST_WORK, Budget
from webapp.rules.cells import Cell
from webapp.rules.game import Game, other
from webapp.rules.match import Computer, Level, Match, Person
from webapp.rules.placing import random_layout
from webapp.rules.view import View

LEVEL_STRATEGIES = {
    Level.EASY: "random",
    Level.MEDIUM: "hunt",
    Level.HARD: "density",
    Level.ADMIRAL: "admiral",
}
# The winning shot waits for the computer's game to be played out. A classic one fits in these.
PLAY_OUT_SHOTS = 100
PLAY_OUT_WORK = 150_000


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
            game = game.fire(game.turn, _aim(seat, match.seed, game.views[game.turn], budget))
        return replace(match, game=game)

    def shots_still_needed(self, match: Match, loser: int) -> int | None:
        """It plays on with its own seed, so these are the very shots that it would have fired."""
        seat, fleet = match.seats[loser], match.game.fleets[other(loser)]
        if not (isinstance(seat, Computer) and fleet):
            return None
        view, work = match.game.views[loser], 0
        for shots in range(1, PLAY_OUT_SHOTS + 1):
            budget = Budget()
            view = view.after(fleet.answer(_aim(seat, match.seed, view, budget), view.fired))
            work += REQUEST_WORK - budget.left
            if view.all_sunk:
                return shots
            if work > PLAY_OUT_WORK:
                break
        return None


def _aim(computer: Computer, seed: int, view: View, budget: Budget) -> Cell:
    rng = Random(f"{seed} {len(view.shots)}")
    return STRATEGIES[LEVEL_STRATEGIES[computer.level]](view, rng, budget)
