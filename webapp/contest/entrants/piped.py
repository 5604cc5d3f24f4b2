"""A bot that plays over its standard input and output. docs/contest.md has the protocol."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from time import monotonic

from webapp.contest.entrants.entries import Entry
from webapp.contest.entrants.program_player import SHOT_FORM, ProgramPlayer
from webapp.exercise.protocol import format_answer, read_shot
from webapp.rules.cells import Cell, Direction, Layout
from webapp.rules.ruleset import Rules, Turn
from webapp.rules.shots import Outcome, Shot
from webapp.support.processes import FloodError

# These waits are in seconds.
AFTER_GREETING = 1.0  # A game's first line is a greeting if another line follows this soon.
AFTER_WIN, BETWEEN_LINES = 0.2, 0.02  # For extra output after a win, and for each further line.
FIRED_NO_SHOT = ", and fired no shot"


def game_line(rules: Rules) -> str:
    """Returns the line that tells a bot the rules of a new game.

    >>> from webapp.contest.entrants.program_player import with_protocol_names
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

    def start(self, rules: Rules, rng: Random) -> None:
        super().start(rules, rng)
        self._open_game()

    def _open_game(self) -> None:
        self._opening, self._is_fresh = True, not self.is_started
        if self._is_fresh:
            self.launch(self.entry.words, self.entry.place)
        self.program.send(game_line(self.rules))

    def choose(self, due: int) -> list[Cell | None]:
        deadline = monotonic() + self.entry.timeout
        if not self.hears_a_line(deadline):
            if self.program.has_exited and self._opening and not self._is_fresh:
                self.stop()  # A bot may exit between games without a forfeit.
                self._open_game()
                return self.choose(due)
            self.forfeit_for_no_move(self.program.unfinished_text.strip())
        while self._opening and not read_shot(self.last_line, self.convention):
            if not self.hears_a_line(min(deadline, monotonic() + AFTER_GREETING)):
                break
        self._opening = False
        return [self.move(self.last_line)]

    def hear(self, answers: Sequence[Shot | None]) -> None:
        (answer,) = answers
        self.program.send(format_answer(self.rules, answer) if answer else Outcome.MISS)

    def won(self, moves: int, fleet: Layout) -> None:
        super().won(moves, fleet)
        self.program.send(f"won {moves}")
        for ship, (start, direction, _) in zip(self.rules.ships, fleet, strict=True):
            way = "h" if direction is Direction.ACROSS else "v"
            first, second = self.convention.numbers(start)
            self.program.send(f"ship {ship.name} {first} {second} {way}")
        with suppress(FloodError):
            self._drop_extra_output()

    def _drop_extra_output(self) -> None:
        """Drops output after a win, which would otherwise count as moves in the next game."""
        deadline = monotonic() + AFTER_WIN * self._talks_after_winning
        self._talks_after_winning = self.program.receive(deadline)
        while self._talks_after_winning and self.program.receive(monotonic() + BETWEEN_LINES):
            if monotonic() > deadline + AFTER_WIN:
                break
        self.program.forget_output()

    def lost(self, cause: str) -> str:
        is_silent = self.is_started and not (self.shots or cause.endswith(SHOT_FORM))
        return super().lost(cause + FIRED_NO_SHOT * is_silent)
