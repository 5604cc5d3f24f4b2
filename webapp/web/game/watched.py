"""A game for a watcher's page, or for a room's projector."""

from typing import NamedTuple

from webapp.play.clocks import due_time
from webapp.play.summary import settle_games
from webapp.play.watching import Watching, watching
from webapp.rules.game import SIDES
from webapp.storage.games.store import SavedGame
from webapp.storage.players.links import LinkKind
from webapp.storage.sqlite.versions import RowVersion
from webapp.web.display.boards import Board, target_board
from webapp.web.http.sessions import session


class Watched(NamedTuple):
    scene: Watching
    boards: list[Board]  # By side: the waters that this side fires at.


def load_watched(secret: str) -> SavedGame:
    saved = session.games.load_by_link(LinkKind.WATCH, secret)
    due = due_time(saved.match)
    if due is None or due > session.uptime():
        return saved
    settle_games(session.games, [saved.id], session.uptime())
    return session.games.load_any(saved.id)


def page_row(saved: SavedGame) -> RowVersion:
    return RowVersion("game_pages", saved.id, saved.page_version)


def watched(saved: SavedGame) -> Watched:
    scene = watching(saved.match, session.uptime())
    fleets = scene.finish.fleets[::-1] if scene.finish else (None, None)
    boards = [target_board(scene.views[side], revealed=fleets[side]) for side in SIDES]
    return Watched(scene, boards)
