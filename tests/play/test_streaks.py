from datetime import date, timedelta

import pytest

from webapp.play.streaks import best_streak, streak_made, streak_on
from webapp.storage.games.attempts import Attempt

TODAY = date(2030, 3, 1)
ATTEMPTS = {
    "W": Attempt("game", "", "won", 40),
    "R": Attempt("game", "", "lost", 9),
    "U": Attempt("game", "", None, None),
    "G": Attempt(None, "", None, None),
}


def played(days):
    """Reads days that were Won, Resigned, Unfinished or Gone. Today is just before any bar."""
    today = len(days.partition("|")[0]) - 1
    marks = enumerate(days.replace("|", ""), -today)
    return {TODAY + timedelta(ahead): ATTEMPTS[mark] for ahead, mark in marks if mark != "."}


@pytest.mark.parametrize(
    ("days", "streak", "best"),
    [
        (".", 0, 0),
        ("WW.", 2, 2),
        ("WWU", 2, 2),
        ("WWW", 3, 3),
        ("WWR", 0, 2),
        ("WW..", 0, 2),
        ("WWW.W.", 1, 3),
        ("WWU.", 2, 2),
        ("WWUW", 2, 2),
        ("WWUW.", 1, 2),
        ("WWG.", 0, 2),
        ("WW|W", 3, 3),
        ("WW|R", 0, 2),
    ],
)
def test_a_streak_lasts_while_its_days_are_won_or_can_still_be_won(days, streak, best):
    assert (streak_on(TODAY, played(days)), best_streak(played(days))) == (streak, best)


def test_an_old_win_keeps_the_streak_that_it_made():
    days = played("WWWRWUW")
    assert [streak_made(day, days) for day in days] == [1, 2, 3, 0, 1, 0, 1]
