"""The daily fleet."""

from contextlib import suppress

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play.daily import daily_match
from webapp.storage.errors import DamagedRecordError, NotFoundError
from webapp.web.current_time import today
from webapp.web.display.daily_card import daily_card
from webapp.web.game.starting import start_attempt
from webapp.web.http.responses import see_other, to_game
from webapp.web.http.sessions import session
from webapp.web.rng import new_rng

blueprint = Blueprint("daily", __name__, url_prefix="/daily")


@blueprint.get("")
def show() -> str:
    day, view = today(), None
    attempt = session.attempts.find(day=day)
    if attempt and attempt.game:
        with suppress(DamagedRecordError, NotFoundError):
            saved = session.games.load(attempt.game)
            view = saved.match.game.views[saved.side]
    return render_template("daily/index.html", attempt=attempt, daily=daily_card(day, view))


@blueprint.post("")
def start() -> ResponseReturnValue:
    """Starts today's attempt. A page left open past midnight resumes the attempt it showed."""
    attempted = {str(day): day for day in session.attempts.dailies()}
    day = attempted.get(request.form.get("start", ""), today())
    game_id = start_attempt(daily_match(session.dailies, day, new_rng()), day=day)
    return to_game(game_id) if game_id else see_other(".show")
