"""Beginning a game, from whichever page."""

from flask.typing import ResponseReturnValue

from webapp.play.modes import mode_of
from webapp.rules.match import Level, Match
from webapp.web.responses import to_game
from webapp.web.sessions import session


def last_level() -> Level:
    return Level(session.get("level", Level.MEDIUM))


def begin(match: Match) -> ResponseReturnValue:
    if match.level:
        session["level"] = match.level
    mode = mode_of(match)
    match = mode.remembering(match, session.history)
    return to_game(session.games.create(match, invite=mode.remote))
