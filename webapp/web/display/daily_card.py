"""The card about a day's fleet. It appears on /daily and after a daily game."""

from datetime import date
from typing import NamedTuple

from flask import url_for

from webapp.play.daily import DailyHistory, Scores, history_of, par_of, scores_of
from webapp.rules.origins import day_at, end_of
from webapp.rules.shots import Outcome
from webapp.rules.view import View
from webapp.web.current_time import now
from webapp.web.display.wording import against_par
from webapp.web.http.sessions import session

HIT, MISS = "●", "○"  # Unlike emoji, these are in every font.


class Win(NamedTuple):
    shots: int
    par: int
    share_text: str


class DailyCard(NamedTuple):
    day: date
    win: Win | None
    scores: Scores | None
    record: DailyHistory
    seconds_to_next: float
    newer_waits: bool  # A new day has begun, and the player has not tried its fleet.


def daily_card(day: date, view: View | None) -> DailyCard:
    """`view` has the shots of the player's attempt, if there is one."""
    win = _win(day, view) if view and view.all_sunk else None
    moment = now()
    today = day_at(moment)
    return DailyCard(
        day,
        win,
        scores_of(session.dailies, day, win.shots if win else None),
        history_of(session.attempts, session.dailies, today),
        end_of(today) - moment,
        day < today and not session.attempts.find(day=today),
    )


def _win(day: date, view: View) -> Win:
    shots, par = len(view.shots), par_of(session.dailies, day)
    lines = (
        f"Battleship daily {day}",
        f"{shots} shots, {against_par(shots, par)} ({par})",
        "".join(MISS if shot.outcome is Outcome.MISS else HIT for shot in view.shots),
        url_for("daily.show", _external=True),
    )
    return Win(shots, par, "\n".join(lines))
