"""Tells the queue and the rooms that a game has ended, in the transaction that ends it."""

from webapp.rules.game import SIDES
from webapp.rules.match import Match, TimedOut
from webapp.storage.pairing.presence import Away
from webapp.storage.sqlite.database import Database


def release_players(database: Database, game_id: str, match: Match) -> None:
    """Adds the result to a room's standings, and makes both players free to be paired again."""
    database.change("DELETE FROM queue WHERE game = ?", game_id)
    room = "SELECT room FROM members WHERE game = ?"
    sql = f"UPDATE rooms SET version = version + 1 WHERE id IN ({room})"  # noqa: S608
    if not database.change(sql, game_id):
        return
    ended = (match.clock and match.clock.since) or 0
    for side in SIDES:
        # Whoever has lost on time has probably left, so they must ask to be paired again.
        if match.ending == TimedOut(side):
            sql = "UPDATE members SET state = 'paused' WHERE game = ? AND side = ?"
            database.change(f"{sql} AND state = 'playing'", game_id, side)
        database.change(
            "UPDATE members SET wins = wins + ?, losses = losses + ?, hits = hits + ?, "
            "game = NULL, free_since = ?, seen = ?, away = ? WHERE game = ? AND side = ?",
            match.has_result and match.winner == side,
            match.has_result and match.winner != side,
            match.game.views[side].hit.bit_count(),
            *(ended, ended, Away.AT_RESULT, game_id, side),
        )
