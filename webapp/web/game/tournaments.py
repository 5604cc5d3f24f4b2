"""A room's tournament, as the current request sees it."""

from webapp.play.pairing.tournament import Tournament
from webapp.storage.pairing.rooms import Member, Room
from webapp.web.http.sessions import session
from webapp.web.http.waiting import has_just_asked
from webapp.web.rng import new_rng


def tournament_of(room_id: str) -> Tournament:
    return Tournament(room_id, session.rooms, session.games, session.uptime())


def visit_room(room_id: str) -> tuple[Room, list[Member]]:
    """Notes that the player is here, and moves the tournament on."""
    tournament = tournament_of(room_id)
    if has_just_asked():
        tournament.note_visit()
    return tournament.advance(new_rng())
