"""On a shared device, a fleet is shown only in answer to the game's latest action.

Such a request names the game's version, in its form or in the address that the action redirects to.
Any other visit, such as from the home page or an old tab, gets the hand-over screen.
"""

from dataclasses import replace

from flask import request

from webapp.play.modes import mode_of
from webapp.storage.games.store import SavedGame
from webapp.web.http.action_cookie import just_acted, stamp, stayed_in_game
from webapp.web.http.idempotency import in_place


def is_shared_in_play(saved: SavedGame) -> bool:
    return mode_of(saved.match).shares_device and not saved.match.over


def grant_access(saved: SavedGame) -> dict[str, int]:
    """Returns the query that lets the next page show the fleet."""
    if not is_shared_in_play(saved):
        return {}
    if request.method == "POST":  # A redirect after a GET must not renew the access.
        stamp()
    return {"version": saved.version}


def has_current_version(saved: SavedGame) -> bool:
    return request.values.get("version", type=int) == saved.version


def as_visible(saved: SavedGame) -> SavedGame:
    """Returns the game as this request may see it. Nothing is stored."""
    # A form or a script's request comes from a page that is open, however long the turn has been.
    here = stayed_in_game() if request.method == "POST" or in_place() else just_acted()
    if is_shared_in_play(saved) and not (here and has_current_version(saved)):
        return replace(saved, match=mode_of(saved.match).put_down(saved.match))
    return saved
