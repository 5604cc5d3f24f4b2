"""The base class of players that are programs. It runs the process and counts the forfeits."""

from dataclasses import replace
from random import Random
from typing import NoReturn

from webapp.bots.players import ForfeitError
from webapp.contest.entrants.confinement import Place
from webapp.contest.entrants.entries import Entry
from webapp.exercise.board_flags import SHIPS
from webapp.exercise.protocol import read_shot
from webapp.rules.cells import Cell, Layout
from webapp.rules.ruleset import Rules, Ship
from webapp.support.errors import CommandError
from webapp.support.processes import FloodError, Program, StartError

# An entry is given up after this many forfeits in a row.
MAX_FORFEITS_BEFORE_A_WIN, MAX_FORFEITS_AFTER_A_WIN = 3, 10
MAX_UNREADABLE_IN_A_ROW = 10
MAX_QUOTED = 200
SHOT_FORM = "a shot is two numbers on a line of their own, such as '3 7'"


class ProgramPlayer:
    program: Program  # Set by `launch`, and valid while `is_started` is true.

    def __init__(self, entry: Entry) -> None:
        self.entry, self.convention = entry, entry.convention
        self.is_started = False
        self.errors = ""  # The program's standard error, from the last game that it forfeited.
        self.first_unreadable = ""  # The first move, in any game, that was not two numbers.
        self._forfeits_in_a_row, self._last_cause, self._has_won = 0, "", False

    def start(self, rules: Rules, _rng: Random) -> None:
        self.rules = with_protocol_names(rules)
        self.last_line = ""  # The program's last line in this game that is not blank.
        self.shots: list[Cell] = []  # In this game, on the board or off it.
        self._unreadable: list[str] = []  # The moves since the last shot.
        if self.given_up:
            raise ForfeitError("it was given up")

    def move(self, line: str) -> Cell | None:
        """Counts a line as a move. Returns its cell, or None if it names none."""
        if cell := read_shot(line, self.convention):
            self.shots.append(cell)
            self._unreadable.clear()
            return cell
        self._unreadable.append(line)
        self.first_unreadable = self.first_unreadable or line
        if len(self._unreadable) == MAX_UNREADABLE_IN_A_ROW:
            raise ForfeitError(not_a_shot(self._unreadable[0]))
        return None

    @property
    def given_up(self) -> bool:
        limit = MAX_FORFEITS_AFTER_A_WIN if self._has_won else MAX_FORFEITS_BEFORE_A_WIN
        return self._forfeits_in_a_row >= limit

    @property
    def failure(self) -> str | None:
        """Returns the cause of the last forfeit, if the entry was stopped or never won a game."""
        return self._last_cause if self.given_up or not self._has_won else None

    def launch(self, words: list[str], place: Place) -> None:
        try:
            self.program = self.entry.launcher.start(words, place)
        except StartError as error:
            raise ForfeitError(str(error)) from None
        self.is_started = True

    def hears_a_line(self, deadline: float) -> bool:
        """Waits for a line that is not blank, and keeps it as `last_line`."""
        try:
            while (line := self.program.read_line(deadline)) is not None:
                if line.strip():
                    self.last_line = line.strip()
                    return True
        except FloodError:
            raise ForfeitError("it flooded its output") from None
        return False

    def forfeit_for_no_move(self, unfinished: str = "") -> NoReturn:
        """`unfinished` is a line that the program has begun where its shot is due."""
        if self.program.has_exited and (status := self.program.status_and_error()[0]):
            raise ForfeitError(f"it crashed (exit status {status})")
        if line := next(iter(self._unreadable), unfinished):
            raise ForfeitError(not_a_shot(line))
        waited = f"it made no move for {self.entry.timeout:g} s"
        raise ForfeitError("it quit early" if self.program.has_exited else waited)

    def won(self, _moves: int, _fleet: Layout) -> None:
        self._forfeits_in_a_row, self._has_won = 0, True

    def lost(self, cause: str) -> str:
        """Stops the program and counts the forfeit. Returns the cause, with the last output."""
        if self.is_started:
            self.program.kill()
            words = (self.program.status_and_error()[1] or self.last_line)[:MAX_QUOTED]
            if words and not cause.endswith(SHOT_FORM):
                cause += f"; it last said: {words}"
            self.errors = self.program.errors
        self.stop()
        if not self.given_up:
            self._forfeits_in_a_row, self._last_cause = self._forfeits_in_a_row + 1, cause
        return cause

    def stop(self) -> None:
        if self.is_started:
            self.program.close()
        self.is_started = False


def not_a_shot(line: str) -> str:
    return f"it printed {line.strip()[:MAX_QUOTED]!r}, but {SHOT_FORM}"


def with_protocol_names(rules: Rules) -> Rules:
    """Gives the ships the exercise's names if they all have one, or else names of one word.

    >>> from webapp.rules.ruleset import QUICK, RUSSIAN
    >>> [with_protocol_names(rules).ships[1].name for rules in (QUICK, RUSSIAN)]
    ['submarine', 'cruiser1']
    """
    named: list[Ship] = []
    for size in rules.sizes:
        named += [ship for ship in SHIPS if ship.size == size and ship not in named][:1]
    if len(named) < len(rules.ships):
        named = [Ship(name.lower().replace(" ", ""), size) for name, size in rules.ships]
    return replace(rules, ships=tuple(named))


def check_playable(rules: Rules, entry: Entry) -> None:
    """Raises CommandError if the entry's protocol cannot express these rules."""
    if rules.salvo:
        raise CommandError(
            "a --bot hears each answer before its next shot, so it cannot play salvo"
        )
    if entry.starts_a_server and not set(with_protocol_names(rules).ships) <= set(SHIPS):
        raise CommandError(
            f"{entry.name} starts a server, and the exercise's flags cannot describe this fleet"
        )
