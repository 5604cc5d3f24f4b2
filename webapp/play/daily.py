"""The daily fleet, which is the same for everybody: its par and its scores."""

from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from datetime import date
from random import Random
from statistics import fmean, median_low
from typing import NamedTuple

from webapp.bots.players import StrategyPlayer
from webapp.bots.referee import referee
from webapp.play.modes.mode import Setup
from webapp.play.modes.solo import Solo
from webapp.rules.cells import Layout
from webapp.rules.match import Match
from webapp.rules.origins import Daily, Practice
from webapp.rules.ruleset import CLASSIC
from webapp.rules.search.budget import Budget
from webapp.rules.search.placing import random_layout
from webapp.storage.games.dailies import Dailies

PAR_GAMES = 8
MIN_SCORES_SHOWN = 5  # With fewer players, the figures would give away one person's score.
# The fewest shots of each bar after the first. The first bar is wide, so that a player who replays
# a fleet that they know sets no record.
BAR_STARTS = (35, 40, 45, 50, 55, 60, 65)


class Bar(NamedTuple):
    fewest: int | None  # This and `most` are shots. The first and the last bar are open-ended.
    most: int | None
    players: int
    is_yours: bool


class Scores(NamedTuple):
    """The scores of everyone who sank a day's fleet in time."""

    players: int
    median: int
    bars: list[Bar]
    beaten: int  # The number of players who needed more shots than the viewer.


def fleet_of(dailies: Dailies, day: date) -> Layout:
    return random_layout(CLASSIC, Random(dailies.seed(day)))


def daily_match(dailies: Dailies, origin: Daily | Practice, rng: Random) -> Match:
    match = Solo().start(Setup(CLASSIC, fleet_of(dailies, origin.day)), rng, Budget())
    return replace(match, origin=origin)


def as_played_at(match: Match, now: float) -> Match:
    """Marks a daily match as late once its fleet is public."""
    if isinstance(match.origin, Daily) and not match.is_secret(now):
        return replace(match, origin=replace(match.origin, late=True))
    return match


def work_out_par(fleet: Layout, seed: str) -> int:
    """Returns the admiral's mean number of shots. This takes about a second."""
    seeds = (Random(f"{seed} par {game}") for game in range(PAR_GAMES))
    return round(
        fmean(referee(StrategyPlayer("admiral"), CLASSIC, fleet, rng).score for rng in seeds)
    )


def scores_of(dailies: Dailies, day: date, shots: int | None) -> Scores | None:
    """`shots` is the viewer's score, if it is one of those that count."""
    scores = dailies.scores(day)
    if len(scores) < MIN_SCORES_SHOWN:
        return None
    players = Counter(bisect_right(BAR_STARTS, score) for score in scores)
    yours = bisect_right(BAR_STARTS, shots) if shots else None
    ranges = zip((None, *BAR_STARTS), (*(start - 1 for start in BAR_STARTS), None), strict=True)
    bars = [Bar(*span, players[bar], bar == yours) for bar, span in enumerate(ranges)]
    beaten = sum(score > shots for score in scores) if shots else 0
    return Scores(len(scores), median_low(scores), bars, beaten)
