"""The daily fleet, which is the same for everybody: its par, its scores and a player's streak."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from itertools import count, islice
from random import Random
from statistics import fmean, median_low
from threading import Lock
from typing import NamedTuple

from webapp.bots.players import StrategyPlayer
from webapp.bots.referee import referee
from webapp.play.modes.mode import Setup
from webapp.play.modes.solo import Solo
from webapp.rules.cells import Layout
from webapp.rules.match import Match
from webapp.rules.origins import Daily
from webapp.rules.ruleset import CLASSIC
from webapp.rules.search.budget import Budget
from webapp.rules.search.placing import random_layout
from webapp.storage.errors import UnavailableError
from webapp.storage.games.attempts import Attempt, Attempts
from webapp.storage.games.dailies import Dailies
from webapp.storage.games.summaries import Result

PAR_GAMES = 8
MIN_SCORES_SHOWN = 5  # With fewer players, the figures would give away one person's score.
DAYS_LISTED = 14

_working_out_par = Lock()


class Scores(NamedTuple):
    """The scores of everyone who has sunk a day's fleet."""

    players: int
    best: int
    median: int
    beaten: int  # The number of players whom the viewer has beaten.


class DayResult(NamedTuple):
    day: date
    attempt: Attempt
    par: int | None  # Only for a win.


class DailyHistory(NamedTuple):
    streak: int
    results: list[DayResult]  # Latest first.


def fleet_of(dailies: Dailies, day: date) -> Layout:
    return random_layout(CLASSIC, Random(dailies.seed(day)))


def daily_match(dailies: Dailies, day: date, rng: Random) -> Match:
    match = Solo().start(Setup(CLASSIC, fleet_of(dailies, day)), rng, Budget())
    return replace(match, origin=Daily(day))


def as_played_at(match: Match, now: float) -> Match:
    """Marks a daily match as late once its day is over, because its fleet is then public."""
    if isinstance(match.origin, Daily) and not match.is_secret(now):
        return replace(match, origin=replace(match.origin, late=True))
    return match


def par_of(dailies: Dailies, day: date) -> int:
    if par := dailies.par(day):
        return par
    with _working_out_par:  # Players who finish together wait for one calculation.
        par = dailies.par(day) or _admirals_mean(fleet_of(dailies, day), dailies.seed(day))
        with suppress(UnavailableError):  # On a full disk, the par can still be shown.
            dailies.keep_par(day, par)
    return par


def _admirals_mean(fleet: Layout, seed: str) -> int:
    seeds = (Random(f"{seed} par {game}") for game in range(PAR_GAMES))
    return round(
        fmean(referee(StrategyPlayer("admiral"), CLASSIC, fleet, rng).score for rng in seeds)
    )


def scores_of(dailies: Dailies, day: date, shots: int | None) -> Scores | None:
    scores = dailies.scores(day)
    if len(scores) < MIN_SCORES_SHOWN:
        return None
    beaten = sum(score > shots for score in scores) if shots else 0
    return Scores(len(scores), scores[0], median_low(scores), beaten)


def history_of(attempts: Attempts, dailies: Dailies, today: date) -> DailyHistory:
    played = attempts.dailies()
    results = [
        DayResult(day, attempt, par_of(dailies, day) if attempt.result == Result.WON else None)
        for day, attempt in islice(played.items(), DAYS_LISTED)
    ]
    return DailyHistory(_streak(played, today), results)


def _streak(played: Mapping[date, Attempt], today: date) -> int:
    """Counts the days in a row with a win. Today ends the streak only if the player resigned."""
    results = {day: attempt.result for day, attempt in played.items()}
    last = today if results.get(today) else today - timedelta(days=1)
    return next(days for days in count() if results.get(last - timedelta(days)) != Result.WON)
