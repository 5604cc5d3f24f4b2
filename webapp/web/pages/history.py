"""The player's finished games and records."""

from contextlib import suppress
from itertools import product
from math import ceil

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from webapp.play.computer.forgetting import forget_in_open_games
from webapp.play.computer.memory import Memory, latest_memory
from webapp.play.modes.computer import AgainstComputer
from webapp.rules.messages import Message
from webapp.rules.origins import first_secret_day
from webapp.storage.errors import DamagedRecordError, NotFoundError
from webapp.storage.games.history import FinishedGame
from webapp.web.current_time import now
from webapp.web.display.boards import Board
from webapp.web.display.charts import page_chart
from webapp.web.display.wording import LEVEL_NAMES, MODE_NAMES
from webapp.web.game.reviewing import review_of
from webapp.web.http.responses import see_other
from webapp.web.http.sessions import session

blueprint = Blueprint("history", __name__, url_prefix="/history")

PAGE_SIZE = 20
CHARTED_GAMES = 50
MIN_CHARTED_GAMES = 5  # With fewer games, a rise or a fall is only chance.
# Accuracy needs a review. Each run of the view works out only this many, so that it stays quick.
# Under `serve`, the view runs again after each wait, until the request's time is up.
REVIEWS_PER_VISIT = 3


@blueprint.get("")
def index() -> str:
    history = session.history
    counted = history.latest(CHARTED_GAMES, counted_only=True)
    if unreviewed := [entry for entry in counted if entry.accuracy is None and entry.moves]:
        _review_some(unreviewed)
        counted = history.latest(CHARTED_GAMES, counted_only=True)
    trend = [entry for entry in reversed(counted) if entry.accuracy is not None]
    count = history.count()
    pages = max(1, ceil(count.listed / PAGE_SIZE))
    page = min(max(request.args.get("page", 1, type=int), 1), pages)
    entries = history.latest(PAGE_SIZE, (page - 1) * PAGE_SIZE)
    memory = latest_memory(history, AgainstComputer.code)
    order = list(product(MODE_NAMES, [*LEVEL_NAMES, None]))
    return render_template(
        "history/index.html",
        entries=entries,
        attempts={entry.id: session.attempts.at_challenge(entry.id) for entry in entries},
        damaged=count.damaged,
        page=page,
        pages=pages,
        tallies=sorted(
            history.win_records(), key=lambda record: order.index((record.mode, record.level))
        ),
        trend=trend,
        chart=_chart(trend) if len(trend) >= MIN_CHARTED_GAMES else None,
        pending=len(counted) - len(trend),
        memory=memory,
        forgotten=history.has_forgotten,
        hiding_places=memory and len(memory.fleets) >= MIN_CHARTED_GAMES and _heat_map(memory),
    )


@blueprint.post("/delete")
def delete() -> ResponseReturnValue:
    forget_in_open_games(session.games, session.player.database)
    session.history.delete()
    session.attempts.forget_deleted(first_secret_day(now()))
    return see_other(".index")


@blueprint.post("/forget")
def forget() -> ResponseReturnValue:
    forget_in_open_games(session.games, session.player.database)
    session.history.forget()
    return see_other(".index")


def _heat_map(memory: Memory) -> Board:
    board = Board(memory.rules.width, memory.rules.height, "unknown")
    board.shade(memory.heat)
    return board


def _review_some(entries: list[FinishedGame]) -> None:
    done = 0
    for entry in entries:
        with suppress(DamagedRecordError, NotFoundError):
            saved = session.games.load(entry.id)
            review_of(saved, saved.side, needs_admiral=False)
            done += 1
        if done == REVIEWS_PER_VISIT:
            return


def _chart(trend: list[FinishedGame]) -> Markup:
    points = [(number, entry.accuracy or 0) for number, entry in enumerate(trend, 1)]
    title, lines = Message("Accuracy over time"), [(Message("Accuracy"), points)]
    return page_chart(title, lines, Message("Games, oldest first"), Message("Percent"), y_top=100)
