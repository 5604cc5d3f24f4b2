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
from webapp.rules.messages import Message
from webapp.rules.ruleset import Rules
from webapp.rules.search.placing import random_layout

# A game stores the code. Each name is translated whole, because its two words must agree.
STRANGER_NAMES = {
    "crab": Message("Brave Crab"),
    "gull": Message("Bright Gull"),
    "heron": Message("Calm Heron"),
    "shark": Message("Swift Shark"),
    "orca": Message("Daring Orca"),
    "otter": Message("Jolly Otter"),
    "penguin": Message("Lucky Penguin"),
    "seal": Message("Sleepy Seal"),
    "octopus": Message("Clever Octopus"),
    "dolphin": Message("Happy Dolphin"),
    "turtle": Message("Wise Turtle"),
    "whale": Message("Mighty Whale"),
}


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
        raise RuleError(Message("This kind of game has no rematch."))

    def can_discard(self, _match: Match) -> bool:
        return False


class Stranger(Paired):
    code = "stranger"

    def shown_name(self, stored: str) -> str:
        return STRANGER_NAMES.get(stored, stored)


class InRoom(Paired):
    code = "room"
