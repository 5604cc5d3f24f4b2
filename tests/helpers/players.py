"""Plays games through `webapp.play`, with no app and no HTML."""

from datetime import UTC, datetime
from random import Random

from tests.helpers.boards import drawn
from webapp.play import turns
from webapp.play.daily import as_played_at, daily_match
from webapp.play.modes import MODES, mode_of
from webapp.play.modes.mode import Setup
from webapp.play.summary import summarise
from webapp.rules.cells import Cell, Direction, Placement, parse_cell
from webapp.rules.match import Level
from webapp.rules.origins import Daily
from webapp.rules.ruleset import CLASSIC
from webapp.rules.search.budget import Budget
from webapp.storage.games.attempts import Attempts
from webapp.storage.games.dailies import Dailies
from webapp.storage.games.history import History
from webapp.storage.games.recent import RecentMatches
from webapp.storage.games.store import Games
from webapp.storage.players.current import BrowserKind, CurrentPlayer


def in_rows(column=0):
    """Returns the classic rules, and a fleet with one ship in each of the first five rows."""
    ships = enumerate(CLASSIC.sizes)
    return CLASSIC, tuple(Placement(Cell(n, column), Direction.ACROSS, size) for n, size in ships)


IN_ROWS = in_rows()
TINY = drawn("aa. ... ...")
GUESTS_FLEET = drawn("... ... .aa")[1]


def new_match(mode, board=TINY, level=Level.MEDIUM, name="", rng=None):
    return MODES[mode].start(Setup(*board, Level(level), name), rng or Random(0), Budget())


def two_people(mode="friend"):
    """Returns a match on the tiny board. Ann's ship is at A1 A2, and Bob's is at C2 C3."""
    return turns.place_fleet(new_match(mode, name="Ann"), 1, GUESTS_FLEET, "Bob")


def fire(match, cells):
    """Fires at each cell for the side whose turn it is. A shared device is passed on first."""
    for cell in cells.split():
        if mode_of(match).shares_device:
            match = turns.take_device(match, 0)
        match = turns.fire(match, match.game.turn, parse_cell(cell))
    return match


def water_and_ships(match):
    """Returns the cells of the enemy's board without a ship, and the cells with one."""
    rules = match.game.rules
    ships = [cell for ship in match.game.layout(1) for cell in ship.cells]
    cells = [Cell(row, col) for row in range(rules.height) for col in range(rules.width)]
    return [cell for cell in cells if cell not in ships], ships


def won(match, misses=0):
    """Returns the match after side 0 has missed this many times and then sunk every ship."""
    water, ships = water_and_ships(match)
    for cell in water[:misses] + ships:
        match = turns.fire(match, 0, cell)
    return match


class Player:
    """A player whose games are stored. A method that changes a game returns the saved game."""

    def __init__(self, database, name):
        self.database, self.rng = database, Random(name)
        self.current = CurrentPlayer(database, name, BrowserKind())
        self.games = Games(self.current, 100, MODES, RecentMatches())
        self.history = History(self.current, MODES)
        self.attempts = Attempts(self.current)
        self.dailies = Dailies(database)

    @property
    def today(self):
        return datetime.fromtimestamp(self.database.now(), UTC).date()

    def create(self, match):
        mode = mode_of(match)
        game_id = self.games.create(mode.with_memory(match, self.history), invite=mode.remote)
        return self.games.load(game_id)

    def start(self, mode="computer", board=IN_ROWS, level=Level.MEDIUM, name=""):
        return self.create(new_match(mode, board, level, name, self.rng))

    def start_daily(self):
        with self.database.transaction():
            saved = self.create(daily_match(self.dailies, Daily(self.today), self.rng))
            self.attempts.add(saved.id, "", day=self.today)
        return saved

    def invite(self, guest):
        """Starts the match of `two_people`, and returns it as this player sees it."""
        saved = self.start("friend", TINY, name="Ann")
        guest.games.join(saved, summarise(turns.place_fleet(saved.match, 1, GUESTS_FLEET, "Bob")))
        return self.reload(saved)

    def reload(self, saved):
        return self.games.load(saved.id)

    def save(self, saved, match):
        return self.games.save(saved, summarise(as_played_at(match, self.database.now())))

    def win(self, saved, misses=0):
        return self.save(saved, won(saved.match, misses))

    def resign(self, saved):
        return self.save(saved, turns.resign(saved.match, saved.side))

    def rematch(self, saved, same_fleet=False):
        match = turns.rematch(saved.match, self.rng, same_fleet=same_fleet, move_up=False)
        if mode_of(match).remote:
            return self.games.load(self.games.offer_rematch(saved, match))
        return self.create(match)
