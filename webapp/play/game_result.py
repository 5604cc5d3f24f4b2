"""What a finished game means for one player: the margin, a personal best and the ladder."""

from typing import NamedTuple

from webapp.bots.opponents.tendencies import Tendency
from webapp.play.computer.memory import tendency_after
from webapp.play.modes import mode_of
from webapp.rules.game import other
from webapp.rules.match import Computer, Level, Match
from webapp.storage.games.history import FinishedGame, History
from webapp.storage.games.store import SavedGame
from webapp.storage.games.summaries import Result

CLOSE_MARGIN = 3


class Margin(NamedTuple):
    """How far the loser was from winning."""

    hits: int
    shots: int | None  # Known only for the computer, whose game can be played to the end.

    @property
    def is_close(self) -> bool:
        return (self.shots or self.hits) <= CLOSE_MARGIN


class GameResult(NamedTuple):
    personal_best: bool
    levels_beaten: set[str]
    next_level: Level | None  # The page offers this level after a win.
    tendency: Tendency | None  # A habit that the admiral has noticed.


def game_result(saved: SavedGame, history: History) -> GameResult:
    match, entry = saved.match, history.find(saved.id)
    return GameResult(
        _is_personal_best(entry, history) if entry else False,
        history.levels_beaten() if match.level else set(),
        match.level.next if match.level and match.winner == saved.side else None,
        tendency_after(match, entry.finished, history) if entry else None,
    )


def margin_of(match: Match) -> Margin | None:
    """Returns None after a solo game, or a game that ended early."""
    winner = match.game.winner
    if winner is None or not match.game.layout(winner):
        return None
    hits = sum(match.game.rules.sizes) - match.game.views[other(winner)].hit.bit_count()
    return Margin(hits, mode_of(match).shots_still_needed(match, other(winner)))


def is_margin_slow(match: Match) -> bool:
    """Checks if the computer was beaten, so that its game must be played to the end."""
    winner = match.game.winner
    return winner is not None and isinstance(match.seats[other(winner)], Computer)


def _is_personal_best(entry: FinishedGame, history: History) -> bool:
    if entry.result != Result.WON or entry.set_aside:
        return False
    best = history.best_before(entry)
    return best is None or entry.moves < best
