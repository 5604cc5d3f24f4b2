"""What a finished game comes to for one player: the margin, and how it stands in their history."""

from typing import NamedTuple

from webapp.bots.opponents.tendencies import Tendency
from webapp.play.computer.memory import noticed_after
from webapp.play.modes import mode_of
from webapp.rules.game import other
from webapp.rules.match import Level
from webapp.storage.games.history import FinishedGame, History
from webapp.storage.games.store import SavedGame
from webapp.storage.games.summaries import Result

WINS_TO_MOVE_UP = 3


class Margin(NamedTuple):
    """How far the loser was from winning."""

    hits: int
    shots: int | None  # Known only for a computer, whose game can be played out.


class GameResult(NamedTuple):
    margin: Margin | None  # None unless the game was played out against a fleet.
    personal_best: bool
    next_level: Level | None  # On offer after a run of wins.
    tendency: Tendency | None  # By the admiral.


def game_result(saved: SavedGame, history: History) -> GameResult:
    recent = history.up_to(saved.id, WINS_TO_MOVE_UP)
    return GameResult(
        _margin(saved),
        _is_personal_best(recent, history),
        _next_level(saved, recent),
        noticed_after(saved.match, recent[0].finished, history) if recent else None,
    )


def _margin(saved: SavedGame) -> Margin | None:
    match, winner = saved.match, saved.match.game.winner
    if winner is None or not match.game.layout(winner):
        return None
    hits = sum(match.game.rules.sizes) - match.game.views[other(winner)].hit.bit_count()
    return Margin(hits, mode_of(match).shots_still_needed(match, other(winner)))


def _is_personal_best(recent: list[FinishedGame], history: History) -> bool:
    if not recent or recent[0].result != Result.WON or recent[0].set_aside:
        return False
    best = history.best_before(recent[0])
    return best is None or recent[0].moves < best


def _next_level(saved: SavedGame, recent: list[FinishedGame]) -> Level | None:
    level = saved.match.level
    wins = [entry for entry in recent if (entry.level, entry.result) == (level, Result.WON)]
    return level.next if level and len(wins) == WINS_TO_MOVE_UP else None
