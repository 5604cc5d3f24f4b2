"""Summarises a match for storage, so that History can list it without replaying it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import assert_never

from webapp.play import clocks
from webapp.play.modes import mode_of
from webapp.rules.game import SIDES, other
from webapp.rules.match import Closed, Match, Resigned, Stopped, TimedOut
from webapp.rules.ruleset import CLASSIC
from webapp.storage.errors import DamagedRecordError, NotFoundError
from webapp.storage.games.store import Games
from webapp.storage.games.summaries import NotCounted, Result, SideSummary, Stage, Summary


def summarise(match: Match) -> Summary:
    if not match.over:
        stage = Stage.PLAYING if match.game.volleys else Stage.NEW
        return Summary(match, stage, due=clocks.due_time(match))
    return Summary(match, Stage.OVER, tuple(_side_summary(match, side) for side in SIDES))


def rewrite(games: Games, game_id: str, change: Callable[[Match], Match]) -> None:
    """Changes a stored game, unless it is damaged or deleted. Call this inside a transaction."""
    with suppress(DamagedRecordError, NotFoundError):
        saved = games.load_any(game_id)
        if (match := change(saved.match)) != saved.match:
            games.save(saved, summarise(match))


def settle_games(games: Games, game_ids: Iterable[str], now: float) -> None:
    """Applies the deadlines that have passed in these games. Call this outside a transaction."""
    change = partial(clocks.settle, now=now)
    games.in_batches(lambda game_id: rewrite(games, game_id, change), game_ids)


def _side_summary(match: Match, side: int) -> SideSummary:
    view = match.game.views[side]
    moves, volleys = len(view.shots), len(view.volleys) if view.rules.salvo else None
    names = match.person(side).name, match.person(other(side)).name
    result, not_counted = _result(match, side), _why_not_counted(match, side)
    origin = match.origin.code if match.origin else None
    return SideSummary(match.mode, match.level, *names, result, moves, volleys, not_counted, origin)


def _result(match: Match, side: int) -> Result:
    if not match.has_result:
        return Result.CLOSED
    if mode_of(match).shares_device:
        return Result.PLAYED
    return Result.WON if match.winner == side else Result.LOST


def _why_not_counted(match: Match, side: int) -> NotCounted | None:
    """Returns the first reason to leave the match out of the player's records, if there is one."""
    match match.ending:
        case Closed():
            return NotCounted.CLOSED
        case Resigned():
            return NotCounted.RESIGNED
        case TimedOut():
            return NotCounted.TIMED_OUT
        case Stopped():
            return NotCounted.STOPPED
        case None:
            reasons = {
                NotCounted.ASSISTED: match.person(side).assisted,
                NotCounted.KNOWN: bool(match.origin and match.origin.could_be_known),
                NotCounted.MODE: not mode_of(match).counts,
                NotCounted.RULES: not match.game.rules.plays_as(CLASSIC),
            }
            return next((reason for reason, applies in reasons.items() if applies), None)
        case unhandled:
            assert_never(unhandled)
