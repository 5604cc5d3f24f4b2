"""Two people whom the queue or a room has paired. Their game always has a clock."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from webapp.play.modes.remote import Remote
from webapp.rules.cells import Layout
from webapp.rules.clock import Clock
from webapp.rules.errors import RuleError
from webapp.rules.game import SIDES, Game
from webapp.rules.match import Match, Person
from webapp.rules.ruleset import Rules
from webapp.rules.search.placing import random_layout


def draw_drafts(rules: Rules, games: int, rng: Random) -> list[tuple[Layout, ...]]:
    """Returns two fleets for each new game. Call this before taking the write lock."""
    return [tuple(random_layout(rules, rng) for _ in SIDES) for _ in range(games)]


class Paired(Remote):
    asks = ("fleet",)
    paired = True

    def pair(self, rules: Rules, names: Sequence[str], clock: Clock, rng: Random) -> Match:
        """Starts a game in which both place their fleets at once. Chance says who fires first."""
        game = Game.start(rules, (None, None), rng.choice(SIDES))
        return replace(self._match(game, (Person(names[0]), Person(names[1])), rng), clock=clock)

    def rematch(self, _match: Match, _rng: Random, _same_fleet: bool) -> Match:
        raise RuleError("This kind of game has no rematch.")

    def can_discard(self, _match: Match) -> bool:
        return False


class Stranger(Paired):
    code = "stranger"


class InRoom(Paired):
    code = "room"
