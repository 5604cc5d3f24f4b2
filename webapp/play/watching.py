"""A game as a watcher may see it. A watcher may be a player's second tab, so it has no secret."""

from dataclasses import dataclass

from webapp.play.clocks import Timer, timer_of
from webapp.play.scenes import EndingCode, ending_code, side_names
from webapp.rules.cells import Layout
from webapp.rules.game import SIDES
from webapp.rules.match import Match
from webapp.rules.view import View


@dataclass(frozen=True)
class Finish:
    ending: EndingCode
    winner: int | None  # None if the game counts for neither side.
    fleets: tuple[Layout | None, ...]  # By side.


@dataclass(frozen=True)
class Watching:
    names: tuple[str, str]
    views: tuple[View, View]  # What each side knows about the other's fleet.
    turn: int | None  # None until both fleets are placed.
    fired_last: int | None
    timer: Timer | None
    finish: Finish | None


def watching(match: Match, uptime: float) -> Watching:
    game, finish = match.game, None
    if match.over:
        winner = match.winner if match.has_result else None
        finish = Finish(ending_code(match), winner, tuple(map(game.layout, SIDES)))
    turn = None if game.unplaced else game.turn
    return Watching(
        side_names(match), game.views, turn, game.fired_last, timer_of(match, uptime), finish
    )
