"""A bot that plays over its standard input and output. docs/contest.md has the protocol."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from time import monotonic

from webapp.bots.players import ForfeitError
from webapp.contest.entrants.entries import Entry
from webapp.contest.entrants.program_player import ProgramPlayer, with_protocol_names
from webapp.exercise.protocol import format_answer
from webapp.rules.cells import Cell, Direction, Layout
from webapp.rules.ruleset import Rules, Turn
from webapp.rules.shots import Outcome, Shot
from webapp.support.processes import Program

# These waits are in seconds.
AFTER_GREETING = 1.0  # A game's first line is a greeting if another line follows this soon.
AFTER_WIN, BETWEEN_LINES = 0.2, 0.02  # For extra output after a win, and for each further line.


def game_line(rules: Rules) -> str:
    """Returns the line that tells a bot the rules of a new game.

    >>> from webapp.rules.ruleset import QUICK
    >>> game_line(with_protocol_names(QUICK))
    'game 6 6 none cruiser:3 submarine:3 destroyer:2'
    """
    options = {
        "no-touch": rules.no_touch,
        "shoot-again": rules.turn is Turn.AGAIN,
        "name-hits": rules.name_hits,
    }
    chosen = ",".join(word for word, holds in options.items() if holds) or "none"
    ships = " ".join(f"{name}:{size}" for name, size in rules.ships)
    return f"game {rules.width} {rules.height} {chosen} {ships}"


class PipedPlayer(ProgramPlayer):
    def __init__(self, entry: Entry) -> None:
        super().__init__(entry)
        self._talks_after_winning = True  # Assumed until the bot is silent after a win.
        self._last_line, self._has_fired = "", False

    def start(self, rules: Rules, _rng: Random) -> None:
        self._rules = with_protocol_names(rules)
        self.check_not_given_up()
        self._open_game()

    def _open_game(self) -> None:
        self._opening, self._last_line = True, ""
        self._is_fresh = self.program is None
        program = self.program or self.launch(self.entry.words, self.entry.folder)
        program.send(game_line(self._rules))

    def choose(self, due: int) -> list[Cell | None]:
        with self.listening() as program:
            deadline = monotonic() + self.entry.timeout
            if not self._hears_a_line(program, deadline):
                if program.has_exited and self._opening and not self._is_fresh:
                    self.stop()  # A bot may exit between games without a forfeit.
                    self._open_game()
                    return self.choose(due)
                self.forfeit_for_no_move(program)
            while self._opening and not self._cell():
                if not self._hears_a_line(program, min(deadline, monotonic() + AFTER_GREETING)):
                    break
        self._opening = False
        self._has_fired |= self._cell() is not None
        return [self._cell()]

    def _cell(self) -> Cell | None:
        return self.read(self._last_line, self.entry.origin)

    def _hears_a_line(self, program: Program, deadline: float) -> bool:
        while (line := program.read_line(deadline)) is not None:
            if line.strip():
                self._last_line = line.strip()
                return True
        return False

    def hear(self, answers: Sequence[Shot | None]) -> None:
        (answer,) = answers
        with self.listening() as program:
            program.send(format_answer(self._rules, answer) if answer else Outcome.MISS)

    def won(self, moves: int, fleet: Layout) -> None:
        self.note_win()
        origin = self.entry.origin
        with suppress(ForfeitError), self.listening() as program:
            program.send(f"won {moves}")
            for ship, ((row, col), direction, _) in zip(self._rules.ships, fleet, strict=True):
                way = "h" if direction is Direction.ACROSS else "v"
                program.send(f"ship {ship.name} {col + origin} {row + origin} {way}")
            self._drop_extra_output(program)

    def _drop_extra_output(self, program: Program) -> None:
        """Drops output after a win, which would otherwise count as moves in the next game."""
        deadline = monotonic() + AFTER_WIN * self._talks_after_winning
        self._talks_after_winning = program.receive(deadline)
        while self._talks_after_winning and program.receive(monotonic() + BETWEEN_LINES):
            if monotonic() > deadline + AFTER_WIN:
                break
        program.forget_output()

    def lost(self, cause: str) -> str:
        if self.program and not self._has_fired:
            if not (self.program.has_exited or self._last_line):
                self.advice.add("it has sent no shot. Does it flush its output?")
            if (self.entry.folder / "battleserver.py").exists():
                self.advice.add("if it starts battleserver.py itself, give --bot-server.")
        return self.note_forfeit(cause, self._last_line)
