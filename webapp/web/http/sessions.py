"""Flask's `session`, kept in the database. The cookie holds a random id and nothing else."""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast

import flask
from flask import Flask, Request, Response
from flask.sessions import SessionInterface, SessionMixin
from werkzeug import Response as BaseResponse

from webapp.play.modes import MODES
from webapp.storage.errors import UnavailableError
from webapp.storage.games.advisers import AdviserGames
from webapp.storage.games.attempts import Attempts
from webapp.storage.games.dailies import Dailies
from webapp.storage.games.history import History
from webapp.storage.games.reactions import Reactions
from webapp.storage.games.recent import RecentMatches
from webapp.storage.games.reviews import Reviews
from webapp.storage.games.store import Games
from webapp.storage.pairing.queue import Queue
from webapp.storage.pairing.rooms import Rooms
from webapp.storage.players.current import BrowserKind, CurrentPlayer
from webapp.storage.players.devices import Devices
from webapp.storage.players.idempotency_keys import IdempotencyKeys
from webapp.storage.players.links import Links
from webapp.storage.sqlite.database import Database
from webapp.storage.upkeep.purging import Purger
from webapp.storage.upkeep.uptime import Uptime
from webapp.web.http.user_agent import browser_kind

COOKIE_BYTES = 32
COOKIE_SHAPE = re.compile(r"[A-Za-z0-9_-]{43}")
CSRF_KEY = "csrf_token"
NOT_VISITS = ("static", "home.health")  # These never set a cookie.


def _hashed(purpose: str, cookie: str) -> str:
    return hashlib.sha256(f"{purpose} {cookie}".encode()).hexdigest()[:32]


class Session(SessionMixin):
    """Reads each value from the database when it is needed, and commits it when it is set."""

    def __init__(
        self,
        cookie: str | None,
        kind: BrowserKind,
        database: Database,
        max_games: int,
        recent: RecentMatches,
        uptime: Uptime,
    ) -> None:
        self.new = cookie is None
        self.cookie = cookie or secrets.token_urlsafe(COOKIE_BYTES)
        self.gave_token = False
        self.transaction = database.transaction
        self.player = CurrentPlayer(database, _hashed("player", self.cookie), kind)
        self.games = Games(self.player, max_games, MODES, recent)
        self.history = History(self.player, MODES)
        self.adviser = AdviserGames(self.player)
        self.idempotency_keys = IdempotencyKeys(self.player)
        self.attempts = Attempts(self.player)
        self.devices = Devices(self.player)
        self.queue = Queue(self.player)
        self.rooms = Rooms(self.player)
        self.uptime = uptime.now
        self.reactions = Reactions(database)
        self.reviews = Reviews(database)
        self.links = Links(database)
        self.dailies = Dailies(database)

    def secret_from(self, name: str) -> str:
        """Derives a secret from the cookie, so that the secret itself need not be stored."""
        return _hashed(f"link {name}", self.cookie)

    def __getitem__(self, name: str) -> Any:
        if name == CSRF_KEY:
            # The token is derived from the cookie, so that showing a form writes nothing.
            self.gave_token = True
            return _hashed("csrf", self.cookie)
        return self.player.get_value(name)

    def __setitem__(self, name: str, value: Any) -> None:
        self.player.set_value(name, value)

    def __delitem__(self, name: str) -> None:
        self.player.forget(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.player.names())

    def __len__(self) -> int:
        return len(self.player.names())


# This is Flask's own proxy, with the type that it has in this app.
session = cast(Session, flask.session)


def cookie_options() -> dict[str, Any]:
    request = flask.request
    path = request.script_root or "/"
    return {"path": path, "secure": request.is_secure, "httponly": True, "samesite": "Lax"}


def set_lasting_cookie(response: BaseResponse, name: str, value: str) -> None:
    """Sets a cookie that lasts as long as the session."""
    lifetime = flask.current_app.permanent_session_lifetime
    response.set_cookie(name, value, max_age=lifetime, **cookie_options())


class DatabaseSessions(SessionInterface):
    def __init__(self, database: Database) -> None:
        self.database = database
        self.purger = Purger(database)
        self._recent = RecentMatches()
        self._uptime = Uptime(database)

    def open_session(self, app: Flask, request: Request) -> Session:
        cookie = request.cookies.get(self.get_cookie_name(app), "")
        known = cookie if COOKIE_SHAPE.fullmatch(cookie) else None
        kind = browser_kind(request.user_agent.string)
        most = app.config["MAX_GAMES"]
        return Session(known, kind, self.database, most, self._recent, self._uptime)

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if not isinstance(session, Session):
            return
        request = flask.request
        self._uptime.note()
        if not (session.new or request.endpoint in NOT_VISITS):
            with suppress(UnavailableError):  # The page is still correct if this fails.
                if session.player.note_visit():
                    self.purger.run_if_due()
        # A form posted from another site comes without the cookie, and must not replace it.
        first_form = session.new and session.gave_token and request.method == "GET"
        if first_form or session.player.renewed:
            set_lasting_cookie(response, self.get_cookie_name(app), session.cookie)
