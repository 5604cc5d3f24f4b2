"""The daily fleet."""

from contextlib import suppress

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play.daily import daily_match
from webapp.play.streaks import best_streak, streak_on, unfinished_yesterday
from webapp.rules.messages import Message
from webapp.rules.origins import Daily, Practice, end_of
from webapp.storage.errors import DamagedRecordError, NotFoundError
from webapp.web.current_time import now, players_zone, today
from webapp.web.display.daily_card import calendar_days, daily_card
from webapp.web.game.starting import start_attempt, start_game
from webapp.web.http.rate_limits import count_new_game
from webapp.web.http.responses import see_other, to_game
from webapp.web.http.sessions import session
from webapp.web.rng import new_rng

blueprint = Blueprint("daily", __name__, url_prefix="/daily")


@blueprint.get("")
def show() -> str:
    day, played, view = today(), session.attempts.dailies(), None
    attempt = played.get(day)
    if attempt and attempt.game:
        with suppress(DamagedRecordError, NotFoundError):
            saved = session.games.load(attempt.game)
            view = saved.match.game.views[saved.side]
    return render_template(
        "daily/index.html",
        today=day,
        attempt=attempt,
        yesterdays_game=unfinished_yesterday(day, played),
        daily=daily_card(Daily(day), view),
        streak=streak_on(day, played),
        best_streak=best_streak(played),
        calendar=calendar_days(day, played),
        seconds_to_next=end_of(day, players_zone()) - now(),
    )


@blueprint.post("")
def start() -> ResponseReturnValue:
    """Starts today's attempt. A page left open past midnight resumes the attempt it showed."""
    attempted = {str(day): day for day in session.attempts.dailies()}
    day = attempted.get(request.form.get("start", ""), today())
    game_id = start_attempt(daily_match(session.dailies, Daily(day), new_rng()), day=day)
    return to_game(game_id) if game_id else see_other(".show")


@blueprint.post("/practice")
def practise() -> ResponseReturnValue:
    """Starts a game against a past fleet, or leads to the player's unfinished game against it."""
    calendar = calendar_days(today(), session.attempts.dailies())
    offered = {str(each.day): each.day for each in calendar if each.is_public}
    if (day := offered.get(request.form.get("day", ""))) is None:
        abort(
            422,
            Message("You can practise a day of the calendar once it is over all around the world."),
        )
    match = daily_match(session.dailies, Practice(day), new_rng())
    for saved in session.games.with_enemy_fleet_of(match):
        if not saved.match.over:
            return to_game(saved.id)
    count_new_game()
    return start_game(match)
