"""The home page, the instructions and the health check."""

from functools import cache

from flask import Blueprint, Response, current_app, render_template
from flask.typing import ResponseReturnValue

from webapp.play.game_list import listed_game
from webapp.play.modes.computer import AgainstComputer
from webapp.play.modes.mode import Setup
from webapp.rules.cells import Direction, Placement, parse_cell
from webapp.rules.game import Game
from webapp.rules.ruleset import CLASSIC, CLASSIC_FLEET, Rules
from webapp.rules.search.budget import Budget
from webapp.rules.search.placing import random_layout
from webapp.web.current_time import now, today
from webapp.web.display.boards import Board, fleet_board
from webapp.web.game.starting import last_level, start_game
from webapp.web.http.rate_limits import count_new_game
from webapp.web.http.sessions import session
from webapp.web.rng import new_rng

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def index() -> str:
    games = {
        game_id: saved and listed_game(saved, now())
        for game_id, saved in session.games.in_progress().items()
    }
    # Games that wait for the player come first. The sort is stable, so the latest stay on top.
    listed = sorted(games.items(), key=lambda game: not (game[1] and game[1].awaits_you))
    daily = session.attempts.find(day=today())
    return render_template(
        "home/index.html", games=listed, level=last_level(), picture=_picture(), daily=daily
    )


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


@cache
def _picture() -> Board:
    """Returns the small battle that illustrates the home page."""
    rules = Rules(7, 6, CLASSIC_FLEET)
    where = [("A2", "across"), ("C7", "down"), ("C1", "down"), ("F3", "across"), ("C4", "down")]
    layout = tuple(
        Placement(parse_cell(start), Direction(way), size)
        for (start, way), size in zip(where, rules.sizes, strict=True)
    )
    shots = map(parse_cell, "E2 B6 C4 C3 D4 E5 B1 A4 A5".split())  # noqa: SIM905
    game = Game.solo(rules, layout).replay(zip(shots))
    return fleet_board(dict(enumerate(layout)), game.views[0])
