"""The list of a player's games in progress, for the home page."""

from typing import NamedTuple

from webapp.play.scenes import GameInfo, Status, scene_of
from webapp.rules.view import View
from webapp.storage.games.store import SavedGame


class ListedGame(NamedTuple):
    game: GameInfo
    target: View  # The player's shots.
    awaits_you: bool
    next_name: str  # The name of the side that must place or fire next.
    is_placing: bool  # A fleet is still to be placed.
    is_invitation: bool  # Nobody has joined yet.
    can_discard: bool


def listed_game(saved: SavedGame, now: float) -> ListedGame:
    match, scene = saved.match, scene_of(saved, now)
    game = scene.game
    return ListedGame(
        game,
        target=match.game.views[game.side],
        awaits_you=scene.status is not Status.WAITING or game.mode.shares_device,
        next_name=game.names[match.next_to_act],
        is_placing=bool(match.game.unplaced),
        is_invitation=saved.invitation is not None,
        can_discard=game.mode.can_discard(match),
    )
