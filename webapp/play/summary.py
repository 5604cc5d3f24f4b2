"""What is stored beside a match, so that lists and records need replay nothing."""

from webapp.play.modes import mode_of
from webapp.rules.game import SIDES, other
from webapp.rules.match import Closed, Match, Resigned
from webapp.rules.ruleset import CLASSIC
from webapp.storage.games.summaries import NotCounted, Result, SideSummary, Stage, Summary


def summarise(match: Match) -> Summary:
    if not match.over:
        return Summary(match, Stage.PLAYING if match.game.volleys else Stage.NEW)
    return Summary(match, Stage.OVER, tuple(_finish(match, side) for side in SIDES))


def _finish(match: Match, side: int) -> SideSummary:
    view = match.game.views[side]
    moves, volleys = len(view.shots), len(view.volleys) if view.rules.salvo else None
    names = match.person(side).name, match.person(other(side)).name
    result, set_aside = _result(match, side), _set_aside(match, side)
    origin = match.origin.code if match.origin else None
    return SideSummary(match.mode, match.level, *names, result, moves, volleys, set_aside, origin)


def _result(match: Match, side: int) -> Result:
    if isinstance(match.ending, Closed):
        return Result.CLOSED
    if mode_of(match).shares_device:
        return Result.PLAYED
    return Result.WON if match.winner == side else Result.LOST


def _set_aside(match: Match, side: int) -> NotCounted | None:
    reasons = {
        NotCounted.CLOSED: isinstance(match.ending, Closed),
        NotCounted.RESIGNED: isinstance(match.ending, Resigned),
        NotCounted.ASSISTED: match.person(side).assisted,
        NotCounted.KNOWN: bool(match.origin and match.origin.could_be_known),
        NotCounted.MODE: not mode_of(match).counts,
        NotCounted.RULES: match.game.rules != CLASSIC,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)
