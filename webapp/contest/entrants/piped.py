"""A bot that plays many games over its own input and output. docs/contest.md has the protocol."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from time import monotonic

from webapp.bots.players import ForfeitError
from webapp.contest.entrants.entries import Entry
from webapp.contest.entrants.program_player import Outsider, as_spoken
from webapp.exercise.protocol import format_answer
from webapp.rules.cells import Cell, Direction, Layout
from webapp.rules.ruleset import Rules, Turn
from webapp.rules.shots import Outcome, Shot
from webapp.support.processes import Program

# In seconds. Words that open a game are a greeting if a line follows them this soon.
AFTER_GREETING = 1.0
# How long to listen after a win for words that answer nothing, and for the rest of them.
AFTER_WIN, BETWEEN_LINES = 0.2, 0.02


def game_line(rules: Rules) -> str:
    """
    >>> from webapp.rules.ruleset import QUICK
    >>> game_line(as_spoken(QUICK))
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


class Piped(Outsider):
    def __init__(self, entry: Entry) -> None:
        super().__init__(entry)
        self._talks_after_winning = True  # Until it is seen not to.
        self._last_line, self._has_fired = "", False

    def start(self, rules: Rules, _rng: Random) -> None:
        self._rules = as_spoken(rules)
        self.check_still_in()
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
                    self.stop()  # Leaving between games is no forfeit.
                    self._open_game()
                    return self.choose(due)
                self.no_move(program)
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
            self._drop_afterthoughts(program)

    def _drop_afterthoughts(self, program: Program) -> None:
        """A bot that fires once more, or boasts, would be one answer behind in the next game."""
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
