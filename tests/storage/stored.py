"""What the storage tests share: frozen databases, and players who need no web pages."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from webapp.play.modes import MODES
from webapp.play.summary import summarise
from webapp.rules.cells import Cell, Direction, Placement
from webapp.rules.game import Game
from webapp.rules.match import Match, Nobody, Person, Resigned
from webapp.rules.ruleset import Rules, Ship
from webapp.storage.games.attempts import Attempts
from webapp.storage.games.history import History
from webapp.storage.games.recent import RecentMatches
from webapp.storage.games.store import Games
from webapp.storage.players.current import BrowserKind, CurrentPlayer
from webapp.storage.sqlite.files import FILE_NAME

RELEASES = Path(__file__).parent / "releases"

RULES = Rules(3, 3, (Ship("Destroyer", 2),))
LAYOUT = (Placement(Cell(0, 0), Direction.ACROSS, 2),)
SOLO = Match(Game.solo(RULES, LAYOUT), 0, "solo", (Person(), Nobody()))
FRIENDS = Match(Game.start(RULES, (LAYOUT, LAYOUT)), 0, "friend", (Person(), Person()))
REMATCH = replace(FRIENDS, game=Game.start(RULES, (None, None)))


class Player:
    """Uses storage directly, as the site does for one browser."""

    def __init__(self, database, device):
        self.current = CurrentPlayer(database, device, BrowserKind())
        self.games = Games(self.current, 100, MODES, RecentMatches())
        self.history = History(self.current, MODES)
        self.attempts = Attempts(self.current)

    def start(self, match, guest=None):
        game_id = self.games.create(match, invite=False)
        if guest:
            guest.games.join(self.games.load(game_id), summarise(match))
        return game_id

    def change(self, game_id, **changes):
        saved = self.games.load(game_id)
        return self.games.save(saved, summarise(replace(saved.match, **changes)))

    def fire(self, game_id, row, col):
        saved = self.games.load(game_id)
        return self.change(game_id, game=saved.match.game.fire(saved.side, Cell(row, col)))

    def resign(self, game_id):
        return self.change(game_id, ending=Resigned(self.games.load(game_id).side))


def load_dump(folder, name, then=""):
    """Creates a database from a file in `releases`, and then runs the SQL in `then`."""
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        connection.executescript((RELEASES / name).read_text("utf-8") + then)


def damage_an_index(path):
    """Changes one letter in an index, which only a full integrity check notices."""
    with closing(sqlite3.connect(path)) as connection:
        sql = "SELECT rootpage FROM sqlite_master WHERE name = 'seats_by_player'"
        (page,) = connection.execute(sql).fetchone()
        (player,) = connection.execute("SELECT player FROM seats").fetchone()
    data = bytearray(path.read_bytes())
    data[data.index(player.encode(), (page - 1) * 4096, page * 4096)] = ord("z")
    path.write_bytes(data)
