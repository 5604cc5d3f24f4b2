"""Deletes games, seats and players. Always use these functions, and not a plain DELETE.

Foreign keys remove the rows that belong to a deleted row. These functions do the rest. Call
them inside a transaction.
"""

from webapp.storage.sqlite.database import Database


def rematch_changed(database: Database, game_id: str) -> None:
    """If the game is a rematch, raises the version of the finished game that it follows.

    The finished game's page shows the state of the rematch, but polls only its own version.
    """
    original = database.value("SELECT game FROM rematches WHERE offer = ?", game_id)
    if original is not None:
        database.change("UPDATE games SET version = version + 1 WHERE id = ?", original)


def delete_game(database: Database, game_id: str) -> None:
    rematch_changed(database, game_id)
    database.change("DELETE FROM games WHERE id = ?", game_id)


def delete_seat(database: Database, game_id: str, player: str) -> None:
    """Deletes the game too, if this was its last seat."""
    deleted = database.change("DELETE FROM seats WHERE game = ? AND player = ?", game_id, player)
    if deleted and not database.row("SELECT 1 FROM seats WHERE game = ?", game_id):
        delete_game(database, game_id)


def delete_player(database: Database, player: str) -> None:
    for game_id in database.column("SELECT game FROM seats WHERE player = ?", player):
        delete_seat(database, game_id, player)
    database.change("DELETE FROM players WHERE id = ?", player)
