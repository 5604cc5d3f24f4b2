"""Starts a game. Several pages can do that."""

from datetime import date

from flask.typing import ResponseReturnValue

from webapp.play.modes import mode_of
from webapp.rules.match import Level, Match
from webapp.storage.games.store import SavedGame
from webapp.web.http.rate_limits import count_new_game
from webapp.web.http.responses import to_game
from webapp.web.http.sessions import session


def last_level() -> Level:
    return Level(session.get("level", Level.MEDIUM))


def start_game(match: Match) -> ResponseReturnValue:
    """Call this before any other write, because it can be slow and a write takes the lock."""
    return to_game(_create(mode_of(match).with_memory(match, session.history)))


def start_rematch(finished: SavedGame, kind: str, match: Match) -> ResponseReturnValue:
    """Starts a rematch in one browser, or leads to an unfinished one of the same kind."""
    match = mode_of(match).with_memory(match, session.history)
    with session.transaction():
        if not (game_id := session.games.unfinished_rematch(finished, kind)):
            count_new_game()
            game_id = _create(match)
            session.games.mark_rematch(finished, kind, game_id)
    return to_game(game_id)


def _create(match: Match) -> str:
    if match.level:
        session["level"] = match.level
    return session.games.create(match, invite=mode_of(match).remote)


def start_attempt(
    match: Match,
    name: str = "",
    *,
    day: date | None = None,
    challenge: str | None = None,
) -> str | None:
    """Returns the game id of the player's only attempt, and starts the attempt if there is none.

    Returns None if the player has made an attempt and its game has been deleted.
    """
    with session.transaction():
        if attempt := session.attempts.find(day=day, challenge=challenge):
            return attempt.game
        count_new_game()
        game_id = session.games.create(match, invite=False)
        session.attempts.add(game_id, name, day=day, challenge=challenge)
    return game_id
