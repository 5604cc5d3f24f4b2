"""What a finished game means for one player: the margin, a personal best and the next level."""

from typing import NamedTuple

from webapp.bots.opponents.tendencies import Tendency
from webapp.play.computer.memory import tendency_after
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
    shots: int | None  # Known only for the computer, whose game can be played to the end.


class GameResult(NamedTuple):
    margin: Margin | None  # None after a solo game, or a game that ended early.
    personal_best: bool
    next_level: Level | None  # The page offers this level after several wins in a row.
    tendency: Tendency | None  # A habit that the admiral has noticed.


def game_result(saved: SavedGame, history: History) -> GameResult:
    recent = history.up_to(saved.id, WINS_TO_MOVE_UP)
    return GameResult(
        _margin(saved),
        _is_personal_best(recent, history),
        _next_level(saved, recent),
        tendency_after(saved.match, recent[0].finished, history) if recent else None,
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
