"""Beginning a game, from whichever page."""

from collections.abc import Callable
from datetime import date

from flask.typing import ResponseReturnValue

from webapp.play.modes import mode_of
from webapp.rules.match import Level, Match
from webapp.web.http.rate_limits import count_new_game
from webapp.web.http.responses import to_game
from webapp.web.http.sessions import session


def last_level() -> Level:
    return Level(session.get("level", Level.MEDIUM))


def begin(match: Match) -> ResponseReturnValue:
    if match.level:
        session["level"] = match.level
    mode = mode_of(match)
    match = mode.remembering(match, session.history)
    return to_game(session.games.create(match, invite=mode.remote))


def begin_attempt(
    make: Callable[[], Match],
    name: str = "",
    *,
    day: date | None = None,
    challenge: str | None = None,
) -> str | None:
    """The game of the player's one attempt, begun now if need be. None if that has gone."""
    with session.player.database.transaction():
        if attempt := session.attempts.find(day=day, challenge=challenge):
            return attempt.game
        count_new_game()
        game_id = session.games.create(make(), invite=False)
        session.attempts.add(game_id, name, day=day, challenge=challenge)
    return game_id
