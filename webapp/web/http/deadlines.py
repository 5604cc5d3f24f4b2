"""Settles the player's overdue games before any view runs, so that no view needs to think of it."""

from flask import Flask, request

from webapp.play.summary import settle_games
from webapp.web.http.sessions import NOT_VISITS, session


def install(app: Flask) -> None:
    app.before_request(_settle_own_games)


def _settle_own_games() -> None:
    if session.new or request.endpoint in NOT_VISITS:
        return
    if clocks := session.games.with_running_clock():
        now = session.uptime()
        settle_games(session.games, [game for game, due in clocks.items() if due <= now], now)


def seconds_until(due: float | None) -> float | None:
    return None if due is None else due - session.uptime()
