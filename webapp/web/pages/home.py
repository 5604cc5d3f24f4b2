"""The home page, the instructions and the health check."""

from collections import defaultdict
from itertools import islice

from flask import Blueprint, Response, current_app, render_template
from flask.typing import ResponseReturnValue

from webapp.play.game_list import listed_game
from webapp.play.modes.computer import AgainstComputer
from webapp.play.modes.mode import Setup
from webapp.play.streaks import unfinished_yesterday
from webapp.rules.ruleset import CLASSIC
from webapp.rules.search.budget import Budget
from webapp.rules.search.placing import random_layout
from webapp.storage.games.attempts import Attempt
from webapp.storage.games.history import FinishedGame
from webapp.web.current_time import now, today
from webapp.web.game.starting import last_level, start_game
from webapp.web.http.rate_limits import count_new_game
from webapp.web.http.sessions import session
from webapp.web.rng import new_rng

blueprint = Blueprint("home", __name__)

CHALLENGES_SHOWN = 3


@blueprint.get("/")
def index() -> str:
    games = {
        game_id: saved and listed_game(saved, now())
        for game_id, saved in session.games.in_progress().items()
    }
    # Games that wait for the player come first. The sort is stable, so the latest stay on top.
    listed = sorted(games.items(), key=lambda game: not (game[1] and game[1].awaits_you))
    day, played = today(), session.attempts.dailies()
    return render_template(
        "home/index.html",
        games=listed,
        level=last_level(),
        daily=played.get(day),
        yesterdays_game=unfinished_yesterday(day, played),
        has_played_daily=bool(played),
        news=_new_results(),
    )


def _new_results() -> list[tuple[FinishedGame, list[Attempt]]]:
    """Returns the player's latest challenges that have new results, each with those results."""
    by_game = defaultdict(list)
    for game_id, attempt in session.attempts.unseen_results():
        if attempt.score:
            by_game[game_id].append(attempt)
    games = filter(None, map(session.history.find, islice(by_game, CHALLENGES_SHOWN)))
    return [(game, by_game[game.id]) for game in games]


@blueprint.post("/")
def start() -> ResponseReturnValue:
    count_new_game()
    rng = new_rng()
    setup = Setup(CLASSIC, random_layout(CLASSIC, rng), last_level())
    return start_game(AgainstComputer().start(setup, rng, Budget()))


@blueprint.get("/how-to-play")
def how_to_play() -> str:
    return render_template("home/how_to_play.html")


@blueprint.get("/healthz")
def health() -> Response:
    current_app.extensions["health"].check()
    return Response("ok\n", mimetype="text/plain")
