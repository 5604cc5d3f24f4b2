"""A game against the computer, which replies to each of the player's turns at once."""

from dataclasses import replace
from random import Random

from webapp.bots.hiding.evasion import hide_from
from webapp.play.computer.firing import play_out, reply
from webapp.play.computer.memory import recall
from webapp.play.fleets import another_layout
from webapp.play.modes.mode import Mode, Setup
from webapp.rules.game import Game
from webapp.rules.match import Computer, Level, Match, Person
from webapp.rules.search.budget import Budget
from webapp.storage.games.history import History


class AgainstComputer(Mode):
    code = "computer"
    asks = ("level", "fleet")
    opponent = Computer
    can_keep_fleet = True

    def start(self, setup: Setup, rng: Random, budget: Budget) -> Match:
        theirs = another_layout(setup.rules, setup.layout, rng, budget)
        game = Game.start(setup.rules, (setup.layout, theirs))
        return self._match(game, (Person(), Computer(setup.level)), rng)

    def with_memory(self, match: Match, history: History) -> Match:
        """Gives the admiral the player's finished games. It learns nothing about this game."""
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
        return replace(match, game=reply(match))

    def shots_still_needed(self, match: Match, loser: int) -> int | None:
        return play_out(match, loser)
