"""What /daily and the ending of a daily game show about a day's fleet."""

from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from flask import url_for

from webapp.play.daily import Scores, fleet_of, scores_of, work_out_par
from webapp.play.streaks import ONE_DAY, Played
from webapp.rules.messages import Message, Plural
from webapp.rules.origins import Daily, first_secret_day
from webapp.rules.shots import Outcome
from webapp.rules.view import View
from webapp.storage.errors import UnavailableError
from webapp.storage.games.attempts import Attempt
from webapp.web.current_time import now
from webapp.web.display.wording import against_par
from webapp.web.http.sessions import session
from webapp.web.http.slow_work import result_of
from webapp.web.translating import translate

EMOJI = {Outcome.MISS: "🟦", Outcome.HIT: "🟨", Outcome.SUNK: "🟥"}
EMOJI_IN_A_ROW = 8  # Rows of ten would be taken for a map of the board.
CALENDAR_WEEKS = 5


class Win(NamedTuple):
    shots: int
    par: int | None  # None while it is being worked out.
    share_text: str


class DailyCard(NamedTuple):
    win: Win | None
    scores: Scores | None


class CalendarDay(NamedTuple):
    day: date
    attempt: Attempt | None
    is_public: bool


def daily_card(daily: Daily, view: View | None) -> DailyCard:
    """`view` has the shots of the player's attempt, if there is one."""
    win = _win(daily.day, view) if view and view.all_sunk and not daily.second else None
    counted = win.shots if win and not daily.late else None
    return DailyCard(win, scores_of(session.dailies, daily.day, counted))


def _win(day: date, view: View) -> Win:
    shots, par = len(view.shots), _par_of(day)
    marks = "".join(EMOJI[shot.outcome] for shot in view.shots)
    lines = (
        translate(_headline(day, shots, par)),
        *(marks[start : start + EMOJI_IN_A_ROW] for start in range(0, shots, EMOJI_IN_A_ROW)),
        url_for("daily.show", _external=True),
    )
    return Win(shots, par, "\n".join(lines))


def _headline(day: date, shots: int, par: int | None) -> Message:
    if not par:
        return Plural(
            "Battleship {day}: {count} shot",
            "Battleship {day}: {count} shots",
            count=shots,
            day=str(day),
        )
    return Plural(
        "Battleship {day}: {count} shot, {par}",
        "Battleship {day}: {count} shots, {par}",
        count=shots,
        day=str(day),
        par=against_par(shots, par),
    )


def _par_of(day: date) -> int | None:
    dailies = session.dailies
    if par := dailies.par(day):
        return par
    job = result_of(("par", day), partial(work_out_par, fleet_of(dailies, day), dailies.seed(day)))
    if job is None:
        return None
    with suppress(UnavailableError):  # On a full disk, the par can still be shown.
        dailies.keep_par(day, job.result())
    return job.result()


def calendar_days(today: date, played: Played) -> list[CalendarDay]:
    """Returns whole weeks from Monday. The last week has today in it."""
    first = today - timedelta(days=today.weekday(), weeks=CALENDAR_WEEKS - 1)
    days = (first + number * ONE_DAY for number in range(7 * CALENDAR_WEEKS))
    return [CalendarDay(day, played.get(day), day < first_secret_day(now())) for day in days]
