"""Plays one game against the server that is being checked, whose fleet is known."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from webapp.exercise.protocol import WIN, format_answer
from webapp.exercise.robot.replies import read_reply
from webapp.exercise.server_check.server_under_test import CheckFailedError, ServerUnderTest
from webapp.rules.cells import Cell
from webapp.rules.shots import Fleet, Outcome
from webapp.support.processes import FloodError, Program
from webapp.support.terminal import strip_colours

# These waits are in seconds.
START_MARGIN = 0.15  # Added to the time that the server should need to start.
GREETING_PAUSE = REPEAT_PAUSE = 0.15  # A silence ends a greeting, or the answer to a repeated shot.
CORRECTION_WAIT = 1.0  # A wrong answer may still become right: "sunk" may follow "hit".
REPEAT_WAIT = 1.0  # A repeated shot may get no answer at all.
WATER_SHOTS = 3


def shots_for(fleet: Fleet) -> Iterator[Cell]:
    """Yields misses, then each ship's cells. It repeats shots at water, ships and a sunk ship."""
    grid = fleet.rules.grid
    water = list(grid.cells(grid.beside(fleet.mask) & ~fleet.mask))
    yield from (*water[:: len(water) // WATER_SHOTS], water[0])
    *earlier, last = sorted(fleet.layout, key=lambda ship: -ship.size)
    for number, ship in enumerate(earlier):
        first, *rest, end = ship.cells
        repeats = [first] * ship.size if number == 0 else [first]
        yield from (end, first, *repeats, *rest, *([end] if number == 0 else []))
    yield from (last.cells[0], *last.cells)


def play_to_a_win(server: ServerUnderTest, flags: str, fleet: Fleet, separator: str) -> None:
    """Raises CheckFailedError at the first answer that is wrong."""
    flags, rules, fired, typed = f"{flags} --play", fleet.rules, 0, []
    with server.start(flags) as program:
        conversation = _Conversation(program, server, [ship.name for ship in rules.ships])
        for cell in shots_for(fleet):
            shot, bit = fleet.answer(cell, fired), rules.grid.bit(cell)
            repeated, fired = fired & bit, fired | bit
            name = None if shot.ship is None else rules.ships[shot.ship].name
            typed.append(f"{cell.col + 1}{separator}{cell.row + 1}")
            if repeated:
                expected = "no new damage, as this cell was fired at before"
                right = conversation.repeat(typed[-1], shot.outcome)
            elif fleet.mask & ~fired:
                expected = format_answer(rules, shot)
                right = conversation.fire(typed[-1], shot.outcome, name)
            else:
                expected = f"{format_answer(rules, shot)}\n{WIN}"
                right = conversation.win(typed[-1])
            if not right:
                raise CheckFailedError(
                    server.command(flags), expected, conversation.last_output(), typed
                )


class _Conversation:
    """Sends shots and checks the answers. Any output before the first shot counts as a prompt."""

    def __init__(self, program: Program, server: ServerUnderTest, names: list[str]) -> None:
        self.program, self.timeout, self.names = program, server.timeout, names
        self.heard: list[str] = []  # The lines since the last shot.
        self._prompts: list[str] = []
        self._wait(min(2 * server.start_seconds + START_MARGIN, self.timeout), self._says_anything)
        self._until_quiet(GREETING_PAUSE)
        said = [*self.heard, self._unfinished()]
        # A prompt may count the shots.
        self._prompts = [re.sub(r"\d+", r"\\d+", re.escape(line)) for line in said if line]

    def fire(self, shot: str, outcome: Outcome, name: str | None) -> bool:
        self._send_and_hear(shot)
        return self._wait(CORRECTION_WAIT, lambda: self._answer() == (outcome, name, False))

    def repeat(self, shot: str, truth: Outcome) -> bool:
        """Repeats a shot. Any answer or none passes, unless it sinks a ship or ends the game."""
        self._send(shot)
        self._wait(min(REPEAT_WAIT, self.timeout), self._says_anything)
        self._until_quiet(REPEAT_PAUSE)
        outcome, _, won = self._answer()
        refused = read_reply(" ".join(self.heard), self.names).refused
        sank = outcome is Outcome.SUNK and truth is not Outcome.SUNK and not refused
        return not (sank or won or self.program.ended)

    def win(self, shot: str) -> bool:
        self._send_and_hear(shot)
        patience = self.timeout if self._answer()[0] is Outcome.SUNK else CORRECTION_WAIT
        return self._wait(patience, lambda: self._answer()[2])

    def last_output(self) -> str:
        if not self.program.ended:
            return "\n".join(self.heard) or "no answer"
        status, error = self.program.status_and_error()
        return "\n".join(filter(None, [*self.heard, error, f"(it ended, exit status {status})"]))

    def _send(self, shot: str) -> None:
        self.heard = []
        self.program.send(shot)

    def _send_and_hear(self, shot: str) -> None:
        self._send(shot)
        self._wait(self.timeout, lambda: any(self._answer()) or self._at_prompt())

    def _answer(self) -> tuple[Outcome | None, str | None, bool]:
        """Returns the outcome, the ship's name and whether the game is won. Sunk outranks hit."""
        replies = [read_reply(line, self.names) for line in self.heard]
        answers = [reply for reply in replies if reply.outcome]
        answers.sort(key=lambda reply: reply.outcome is not Outcome.SUNK)
        name = next((reply.name for reply in answers if reply.name), None)
        return answers[0].outcome if answers else None, name, any(each.won for each in replies)

    def _unfinished(self) -> str:
        return strip_colours(self.program.unfinished.decode(errors="replace"))

    def _says_anything(self) -> bool:
        return bool(self.heard) or (not self._prompts and bool(self._unfinished()))

    def _at_prompt(self) -> bool:
        unfinished = self._unfinished()
        return bool(self.heard) and any(re.fullmatch(each, unfinished) for each in self._prompts)

    def _until_quiet(self, pause: float) -> None:
        deadline = time.monotonic() + self.timeout
        while not self._at_prompt() and time.monotonic() < deadline and self._listen(pause):
            pass

    def _wait(self, seconds: float, enough: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + seconds
        while not enough():
            if time.monotonic() > deadline or not self._listen(deadline - time.monotonic()):
                return enough()
        return True

    def _listen(self, seconds: float) -> bool:
        """Collects the server's new lines. Returns True if any output arrived."""
        with suppress(FloodError):
            came = self.program.receive(time.monotonic() + seconds)
            while (line := self.program.read_line(0)) is not None:
                line = strip_colours(line)
                for prompt in self._prompts:
                    line = re.sub(f"^{prompt}", "", line).strip()
                self.heard += [line] if line else []
            return came
        return False
