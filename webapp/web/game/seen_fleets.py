"""A cookie that lists the fleets that this browser has seen, in shared reviews and challenges.

Whoever has seen a fleet gets no attempt at it. The database does not know who has read a review,
and it forgets a game when its player deletes their history.
"""

import hashlib

from flask import after_this_request, request
from werkzeug import Response

from webapp.rules.match import Match
from webapp.storage.games.records import format_enemy_fleet
from webapp.web.http.sessions import set_lasting_cookie

COOKIE = "battleship-seen"
FLEETS_KEPT = 30


def has_seen_fleet(match: Match) -> bool:
    return _name_of_fleet(match) in _seen()


def note_fleet_seen(match: Match) -> None:
    if has_seen_fleet(match):
        return

    @after_this_request
    def remember(response: Response) -> Response:
        seen = ".".join([*_seen(), _name_of_fleet(match)][-FLEETS_KEPT:])
        set_lasting_cookie(response, COOKIE, seen)
        return response


def _seen() -> list[str]:
    return [name for name in request.cookies.get(COOKIE, "").split(".") if name]


def _name_of_fleet(match: Match) -> str:
    return hashlib.sha256(format_enemy_fleet(match).encode()).hexdigest()[:10]
