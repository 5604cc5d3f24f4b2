"""Rate limits, by client address. A view calls these just before the work that they guard."""

from flask import Flask, current_app, g
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address


def install(app: Flask) -> None:
    limiter = Limiter(get_remote_address, app=app, storage_uri="memory://")

    # Flask-Limiter tells limits apart by the name of the function that they decorate.
    @limiter.shared_limit(app.config["NEW_GAME_RATE"], scope="new game")
    def new_game() -> None:
        pass

    @limiter.shared_limit(app.config["COSTLY_RATE"], scope="costly", cost=lambda: g.cost)
    def costly() -> None:
        pass

    @limiter.shared_limit(app.config["LINK_RATE"], scope="link")
    def link() -> None:
        pass

    app.extensions["counters"] = {"new game": new_game, "costly": costly, "link": link}


def count_new_game() -> None:
    current_app.extensions["counters"]["new game"]()


def count_link() -> None:
    current_app.extensions["counters"]["link"]()


def count_costly(pages: int = 1) -> None:
    """Work that takes as long as so many costly pages."""
    if pages:
        g.cost = pages
        current_app.extensions["counters"]["costly"]()
