"""On a shared device, a fleet shows only in answer to the game's own latest action.

Such a request names the game's version: a form has it, and so has the address that an action
leads to. Any other visit, such as from the home page or by an old tab, finds the device put down.
A script has no screen to be looked at, and is shown the game as it stands.
"""

from dataclasses import replace

from flask import request

from webapp.play.modes import mode_of
from webapp.storage.games.store import SavedGame
from webapp.web.http.action_cookie import just_acted, stamp, stayed


def is_shared_in_play(saved: SavedGame) -> bool:
    return mode_of(saved.match).shares_device and not saved.match.over


def grant_access(saved: SavedGame) -> dict[str, int]:
    """The query for the address that an action leads to."""
    if not is_shared_in_play(saved):
        return {}
    if request.method == "POST":  # A redirect that only passes it on must not renew it.
        stamp()
    return {"version": saved.version}


def has_current_version(saved: SavedGame) -> bool:
    return request.values.get("version", type=int) == saved.version


def as_visible(saved: SavedGame) -> SavedGame:
    """The game as this request may see it. Nothing is stored."""
    here = stayed() if request.method == "POST" else just_acted()
    if is_shared_in_play(saved) and not (here and has_current_version(saved)):
        return replace(saved, match=mode_of(saved.match).put_down(saved.match))
    return saved
