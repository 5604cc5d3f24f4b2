"""The fixed reactions that two players can send each other. Only each side's latest is kept."""

from enum import StrEnum, auto
from typing import NamedTuple

from webapp.storage.games.store import SavedGame
from webapp.storage.sqlite.database import Database
from webapp.storage.values import Side, Timestamp, convert_or_none

GAP_SECONDS = 3  # The least time between two reactions of one side.
SHOWN_SECONDS = 8


class ReactionKind(StrEnum):
    GOOD_LUCK = auto()
    GOOD_SHOT = auto()
    SO_CLOSE = auto()
    OH_NO = auto()
    THINKING = auto()
    GOOD_GAME = auto()


class Reaction(NamedTuple):
    side: Side
    kind: ReactionKind
    sent: Timestamp


class Reactions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def send(self, saved: SavedGame, kind: ReactionKind) -> bool:
        """Returns False, and sends nothing, if the side's last reaction was too recent."""
        now = self._database.now()
        sql = (
            "UPDATE seats SET reaction = ?, reacted = ? "
            "WHERE game = ? AND side = ? AND abs(? - coalesce(reacted, 0)) >= ?"
        )
        with self._database.transaction():
            if is_sent := self._database.change(sql, kind, now, *saved.seat[:2], now, GAP_SECONDS):
                page_changed(self._database, saved.id)
        return bool(is_sent)

    def recent(self, game_id: str) -> list[Reaction]:
        """Returns the reactions that are still shown, oldest first."""
        sql = "SELECT side, reaction, reacted FROM seats WHERE game = ? AND reacted > ? ORDER BY 3"
        rows = self._database.rows(sql, game_id, self._database.now() - SHOWN_SECONDS)
        return [reaction for row in rows if (reaction := convert_or_none(row, Reaction))]


def page_changed(database: Database, game_id: str) -> None:
    """Wakes a game's pages, but leaves their forms valid."""
    database.change("UPDATE games SET extras = extras + 1 WHERE id = ?", game_id)
