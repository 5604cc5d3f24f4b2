"""What a game's page shows when the opponent is in another browser."""

from flask import url_for

from webapp.play.clocks import timer_of
from webapp.play.modes import mode_of
from webapp.play.pairing.tournament import RoomStage, stage_of
from webapp.storage.games.store import SavedGame
from webapp.storage.players.links import LinkKind, LinkTarget
from webapp.web.http.sessions import session


def opponent_context(saved: SavedGame) -> dict[str, object]:
    """Returns the values for the clock, the reactions, the link for watchers and the room."""
    match, mode = saved.match, mode_of(saved.match)
    if not mode.remote:
        return {"timer": None, "reactions": [], "room": None}
    is_muted, reactions = session.get("muted", False), session.reactions.recent(saved.id)
    link = None if mode.paired else session.links.latest(LinkKind.WATCH, LinkTarget(saved.id))
    room = session.rooms.of_game(saved.id) if mode.paired else None
    return {
        "timer": match.clock and timer_of(match, session.uptime()),
        "reactions": [each for each in reactions if each.side == saved.side or not is_muted],
        "is_muted": is_muted,
        "watch_link": link and url_for("watching.show", secret=link.secret, _external=True),
        "room": room,
        "member": room and session.rooms.own_member(room.id),
        "is_room_running": room and stage_of(room, session.uptime()) is RoomStage.RUNNING,
    }
