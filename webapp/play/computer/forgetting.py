"""Makes the admiral forget a player in the games that are in progress."""

from dataclasses import replace

from webapp.play.summary import rewrite
from webapp.rules.match import Computer, Match
from webapp.storage.games.store import Games
from webapp.storage.sqlite.database import Database

COMPUTER = 1  # The computer's side.


def forget_in_open_games(games: Games, database: Database) -> None:
    """Removes the fleets that the admiral was given when each game began."""
    remembering = [
        game_id
        for game_id, saved in games.in_progress().items()
        if saved and _without_memory(saved.match) != saved.match
    ]
    database.in_batches(lambda game_id: rewrite(games, game_id, _without_memory), remembering)


def _without_memory(match: Match) -> Match:
    seat = match.seats[COMPUTER]
    if isinstance(seat, Computer):
        return match.with_seat(COMPUTER, replace(seat, fleets_seen=()))
    return match
