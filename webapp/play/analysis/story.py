"""Tells how a game went for one side, and picks the shots that mattered.

Everything here is a code or a number. The review's templates hold the sentences.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from math import sqrt
from typing import NamedTuple, assert_never

from webapp.play.analysis.reviews import Review, Step
from webapp.rules.game import Game, other
from webapp.rules.match import Closed, Match, Nobody, Resigned, Stopped, TimedOut
from webapp.rules.shots import Outcome
from webapp.rules.view import View

MAX_MOMENTS = 3
MIN_SHOTS_JUDGED = 5  # Fewer shots say nothing about a player's aim.
SHARP_ACCURACY, FAIR_ACCURACY = 85, 60
CLOSE_HITS = 2  # A race is close if the loser needed at most this many hits.
BIG_LEAD = 4  # In hits. In a classic game, this is more than a whole ship of middle size.
LUCKY_CHANCE, UNLUCKY_CHANCE = 0.2, 0.7
LONG_SEARCH = 8  # In misses.


class Plot(StrEnum):
    SANK_FLEET = auto()  # The fleet did not fire back.
    WON = auto()
    WON_NARROWLY = auto()
    CAME_BACK = auto()
    LOST = auto()
    LOST_NARROWLY = auto()
    LOST_LEAD = auto()
    RESIGNED = auto()
    RESIGNED_AT_ONCE = auto()
    OTHER_RESIGNED = auto()
    TIMED_OUT = auto()
    OTHER_TIMED_OUT = auto()
    CLOSED = auto()
    STOPPED = auto()


class Aim(StrEnum):
    SHARP = auto()
    FAIR = auto()
    WILD = auto()


class Luck(StrEnum):
    GOOD = auto()
    AVERAGE = auto()
    BAD = auto()


class Kind(StrEnum):
    TURNING_POINT = auto()
    MISSED_CHANCE = auto()
    LUCKY_HIT = auto()
    FOUND_AT_LAST = auto()
    UNLUCKY_MISS = auto()
    BEST_SHOT = auto()
    LAST_SHIP = auto()


class Moment(NamedTuple):
    kind: Kind
    step: Step
    misses: int = 0  # For FOUND_AT_LAST, the misses just before this shot.


class Story(NamedTuple):
    plot: Plot
    gap: int  # In hits: the lead that was overturned, or else what the loser still needed.
    aim: Aim | None  # None after too few shots, or if some were not the player's own.
    luck: Luck
    moments: list[Moment]  # In the order of the game.
    random_shots: Sequence[int] = ()  # The numbers of the shots that were fired for missed turns.


class Standing(NamedTuple):
    """The winner's position after a volley of either side."""

    shots: int
    lead: int  # In hits. It is negative while the winner is behind.


def tell(match: Match, side: int, review: Review) -> Story:
    standings = _standings(match.game)
    deficit = -min(standing.lead for standing in standings)
    plot, gap = _plot(match, side, deficit)
    random_shots = (
        [n for each, n in match.clock.random_shots if each == side] if match.clock else []
    )
    moments: dict[int, Moment] = {}
    for moment in _candidates(review.steps, plot, standings):
        if len(moments) < MAX_MOMENTS and moment.step.number not in random_shots:
            moments.setdefault(moment.step.number, moment)
    aim = None if random_shots else _aim(review)
    return Story(plot, gap, aim, _luck(review), [moments[n] for n in sorted(moments)], random_shots)


def _plot(match: Match, side: int, deficit: int) -> tuple[Plot, int]:
    match match.ending:
        case Closed():
            plot = Plot.CLOSED
        case Stopped():
            plot = Plot.STOPPED
        case TimedOut(loser):
            plot = Plot.TIMED_OUT if loser == side else Plot.OTHER_TIMED_OUT
        case Resigned(loser):
            own = Plot.RESIGNED if match.game.views[side].shots else Plot.RESIGNED_AT_ONCE
            plot = own if loser == side else Plot.OTHER_RESIGNED
        case None:
            if not isinstance(match.seats[other(side)], Nobody):
                return _race_plot(match.game, side, deficit)
            plot = Plot.SANK_FLEET
        case unhandled:
            assert_never(unhandled)
    return plot, 0


def _race_plot(game: Game, side: int, deficit: int) -> tuple[Plot, int]:
    won = game.winner == side
    losers_hits = min(map(_hits, game.views))
    needed = sum(game.rules.sizes) - losers_hits
    if deficit >= BIG_LEAD:
        return Plot.CAME_BACK if won else Plot.LOST_LEAD, deficit
    # Against a tiny fleet, even a loser who hit nothing needed only two hits.
    if needed <= min(CLOSE_HITS, losers_hits):
        return Plot.WON_NARROWLY if won else Plot.LOST_NARROWLY, needed
    return Plot.WON if won else Plot.LOST, needed


def _hits(view: View) -> int:
    return view.hit.bit_count()


def _standings(game: Game) -> list[Standing]:
    """Replays the game, because the sides do not fire equally often under every set of rules."""
    standings = [Standing(0, 0)]
    if (winner := game.winner) is not None:
        so_far = Game.start(game.rules, (game.layout(0), game.layout(1)), game.first)
        for volley in game.volleys:
            so_far = so_far.replay([volley])
            ours, theirs = so_far.views[winner], so_far.views[other(winner)]
            standings.append(Standing(len(ours.shots), _hits(ours) - _hits(theirs)))
    return standings


def _candidates(steps: list[Step], plot: Plot, standings: list[Standing]) -> Iterator[Moment]:
    """Yields at most one shot of each kind. The kinds that say most about a game come first."""
    hits = [step for step in steps if step.shot.outcome is not Outcome.MISS]
    misses = [step for step in steps if step.shot.outcome is Outcome.MISS]
    if plot is Plot.CAME_BACK:
        last_level = max(at for at, standing in enumerate(standings) if standing.lead <= 0)
        shots = standings[last_level + 1].shots
        yield Moment(Kind.TURNING_POINT, [step for step in hits if step.number <= shots][-1])
    if costly := [step for step in misses if step.is_costly]:
        yield Moment(Kind.MISSED_CHANCE, max(costly, key=lambda step: step.cost))
    if lucky := [step for step in hits if step.chance < LUCKY_CHANCE]:
        yield Moment(Kind.LUCKY_HIT, min(lucky, key=lambda step: step.chance))
    searches = [
        Moment(Kind.FOUND_AT_LAST, step, step.number - before - 1)
        for before, step in zip([0, *(hit.number for hit in hits)], hits, strict=False)
    ]
    if long := [search for search in searches if search.misses >= LONG_SEARCH]:
        yield max(long, key=lambda search: search.misses)
    if unlucky := [step for step in misses if step.chance >= UNLUCKY_CHANCE and not step.is_costly]:
        yield Moment(Kind.UNLUCKY_MISS, max(unlucky, key=lambda step: step.chance))
    # Among the best choices, the least obvious one has the lowest chance.
    if best := [step for step in hits if step.cost <= 0]:
        yield Moment(Kind.BEST_SHOT, min(best, key=lambda step: step.chance))
    if plot in (Plot.SANK_FLEET, Plot.WON, Plot.WON_NARROWLY, Plot.CAME_BACK):
        yield Moment(Kind.LAST_SHIP, hits[-1])


def _aim(review: Review) -> Aim | None:
    if len(review.steps) < MIN_SHOTS_JUDGED or review.accuracy is None:
        return None
    if review.accuracy >= SHARP_ACCURACY:
        return Aim.SHARP
    return Aim.FAIR if review.accuracy >= FAIR_ACCURACY else Aim.WILD


def _luck(review: Review) -> Luck:
    """Luck is worth a word only beyond one standard deviation, and beyond one whole hit."""
    deviation = sqrt(sum(step.chance * (1 - step.chance) for step in review.steps))
    if abs(review.luck) <= max(1, deviation):
        return Luck.AVERAGE
    return Luck.GOOD if review.luck > 0 else Luck.BAD
