"""Against the computer, whose whole reply follows the player's shot at once."""

from dataclasses import replace
from random import Random

from webapp.bots.evasion import hide_from
from webapp.bots.strategies import facing
from webapp.play.fleets import another_layout
from webapp.play.memory import recall, reputation_with
from webapp.play.modes.mode import Mode, Setup
from webapp.rules.budget import REQUEST_WORK, Budget
from webapp.rules.cells import Cell
from webapp.rules.game import Game, other
from webapp.rules.match import Computer, Level, Match, Person
from webapp.rules.view import View
from webapp.storage.history import History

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
        theirs = another_layout(setup.rules, setup.layout, rng, budget)
        game = Game.start(setup.rules, (setup.layout, theirs))
        return self._match(game, (Person(), Computer(setup.level)), rng)

    def remembering(self, match: Match, history: History) -> Match:
        """Only the admiral does. It is given their finished games, and nothing of this one."""
        if match.level is not Level.ADMIRAL:
            return match
        game, rules = match.game, match.game.rules
        memory, rng = recall(history, self.code, rules), Random(f"{match.seed} hiding")
        hidden = hide_from(memory.hunts, rules, game.layout(1) or (), rng)
        match = replace(match, game=Game.start(rules, (game.layout(0), hidden)))
        seat = Computer(Level.ADMIRAL, expects_a_person=True, fleets_seen=memory.fleets)
        return match.with_seat(1, seat)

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
    return facing(LEVEL_STRATEGIES[computer.level], reputation_with(computer))(view, rng, budget)
