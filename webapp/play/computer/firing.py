"""How the computer fires. It sees only its own view, and its choices come from the match's seed."""

from random import Random

from webapp.bots.shooting.strategies import choose_volley, strategy_against
from webapp.play.computer.memory import reputation_with
from webapp.rules.game import Game, other
from webapp.rules.match import Computer, Level, Match
from webapp.rules.search.budget import REQUEST_WORK, Budget
from webapp.rules.view import View
from webapp.rules.volleys import Volley

LEVEL_STRATEGIES = {
    Level.EASY: "random",
    Level.MEDIUM: "hunt",
    Level.HARD: "density",
    Level.ADMIRAL: "admiral",
}
# The player waits while `play_out` runs, so it has limits. A classic game fits within them.
PLAY_OUT_SHOTS = 100
PLAY_OUT_WORK = 150_000


def reply(match: Match) -> Game:
    """Fires the computer's whole turn, and returns the game after it."""
    game, budget = match.game, Budget()
    while isinstance(seat := match.seats[game.turn], Computer) and game.winner is None:
        view, due = game.views[game.turn], game.shots_due(game.turn)
        game = game.fire(game.turn, *_aim(seat, match.seed, view, due, budget))
    return game


def play_out(match: Match, loser: int) -> int | None:
    """Counts the shots that a beaten computer still needed. Returns None if that is unknown.

    The computer plays on with the match's seed, so these are the shots that it would have fired.
    """
    seat, fleet = match.seats[loser], match.game.fleets[other(loser)]
    if not (isinstance(seat, Computer) and fleet) or fleet.rules.salvo:
        return None  # In a salvo game, a side with no ships left has no shots.
    view, work = match.game.views[loser], 0
    for shots in range(1, PLAY_OUT_SHOTS + 1):
        budget = Budget()
        (cell,) = _aim(seat, match.seed, view, 1, budget)
        view = view.after(fleet.answer(cell, view.fired))
        work += REQUEST_WORK - budget.left
        if view.all_sunk:
            return shots
        if work > PLAY_OUT_WORK:
            break
    return None


def _aim(computer: Computer, seed: int, view: View, due: int, budget: Budget) -> Volley:
    strategy = strategy_against(LEVEL_STRATEGIES[computer.level], reputation_with(computer))
    return choose_volley(strategy, view, due, Random(f"{seed} {len(view.shots)}"), budget)
