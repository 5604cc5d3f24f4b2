"""One game against the server under inspection, whose fleet is known."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from webapp.exercise.protocol import WIN, format_answer
from webapp.exercise.robot.replies import read_reply
from webapp.exercise.server_check.server_under_test import FaultError, Subject
from webapp.rules.cells import Cell
from webapp.rules.shots import Fleet, Outcome
from webapp.support.processes import FloodError, Program
from webapp.support.terminal import strip_colours

# In seconds: the silence that ends a greeting or an answer to a repeated shot, and how long a
# wrong answer has in which to become right, as "hit" does if "sunk" follows it.
PAUSE, SECOND_THOUGHTS = 0.15, 1.0
WATER_SHOTS = 3


def shots_for(fleet: Fleet) -> Iterator[Cell]:
    """Some water, then each ship. A miss, a hit on each ship and a hit on a wreck are repeated."""
    grid = fleet.rules.grid
    water = list(grid.cells(grid.beside(fleet.mask) & ~fleet.mask))
    yield from (*water[:: len(water) // WATER_SHOTS], water[0])
    *earlier, last = sorted(fleet.layout, key=lambda ship: -ship.size)
    for number, ship in enumerate(earlier):
        first, *rest, end = ship.cells
        repeats = [first] * ship.size if number == 0 else [first]
        yield from (end, first, *repeats, *rest, *([end] if number == 0 else []))
    yield from (last.cells[0], *last.cells)


def play_to_a_win(subject: Subject, flags: str, fleet: Fleet, separator: str) -> None:
    """Raises FaultError at the first answer that is wrong."""
    flags, rules, fired, typed = f"{flags} --play", fleet.rules, 0, []
    with subject.start(flags) as program:
        talk = _Talk(program, subject, [ship.name for ship in rules.ships])
        for cell in shots_for(fleet):
            shot, bit = fleet.answer(cell, fired), rules.grid.bit(cell)
            repeated, fired = fired & bit, fired | bit
            name = None if shot.ship is None else rules.ships[shot.ship].name
            typed.append(f"{cell.col + 1}{separator}{cell.row + 1}")
            if repeated:
                expected = "no new damage, as this cell was fired at before"
                right = talk.repeat(typed[-1], shot.outcome)
            elif fleet.mask & ~fired:
                expected = format_answer(rules, shot)
                right = talk.fire(typed[-1], shot.outcome, name)
            else:
                expected = f"{format_answer(rules, shot)}\n{WIN}"
                right = talk.win(typed[-1])
            if not right:
                raise FaultError(subject.command(flags), expected, talk.account(), typed)


class _Talk:
    """Whatever the server says before the first shot is its prompt, and is never an answer."""

    def __init__(self, program: Program, subject: Subject, names: list[str]) -> None:
        self.program, self.timeout, self.names = program, subject.timeout, names
        self.heard: list[str] = []  # Since the last shot.
        self._prompts: list[str] = []
        self._wait(min(2 * subject.start_seconds + PAUSE, self.timeout), self._says_anything)
        self._until_quiet()
        said = [*self.heard, self._unfinished()]
        # A prompt may count the shots.
        self._prompts = [re.sub(r"\d+", r"\\d+", re.escape(line)) for line in said if line]

    def fire(self, shot: str, outcome: Outcome, name: str | None) -> bool:
        self._send_and_hear(shot)
        return self._wait(SECOND_THOUGHTS, lambda: self._verdict() == (outcome, name, False))

    def repeat(self, shot: str, truth: Outcome) -> bool:
        """Any answer will do, or none, unless it sinks a ship that is afloat or ends the game."""
        self._send(shot)
        self._wait(min(SECOND_THOUGHTS, self.timeout), self._says_anything)
        self._until_quiet()
        outcome, _, won = self._verdict()
        refused = read_reply(" ".join(self.heard), self.names).refused
        sank = outcome is Outcome.SUNK and truth is not Outcome.SUNK and not refused
        return not (sank or won or self.program.ended)

    def win(self, shot: str) -> bool:
        self._send_and_hear(shot)
        patience = self.timeout if self._verdict()[0] is Outcome.SUNK else SECOND_THOUGHTS
        return self._wait(patience, lambda: self._verdict()[2])

    def account(self) -> str:
        if not self.program.ended:
            return "\n".join(self.heard) or "no answer"
        status, error = self.program.last_words()
        return "\n".join(filter(None, [*self.heard, error, f"(it ended, exit status {status})"]))

    def _send(self, shot: str) -> None:
        self.heard = []
        self.program.send(shot)

    def _send_and_hear(self, shot: str) -> None:
        self._send(shot)
        self._wait(self.timeout, lambda: any(self._verdict()) or self._at_prompt())

    def _verdict(self) -> tuple[Outcome | None, str | None, bool]:
        """A sinking outweighs the hit that comes with it."""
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

    def _until_quiet(self) -> None:
        deadline = time.monotonic() + self.timeout
        while not self._at_prompt() and time.monotonic() < deadline and self._listen(PAUSE):
            pass

    def _wait(self, seconds: float, enough: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + seconds
        while not enough():
            if time.monotonic() > deadline or not self._listen(deadline - time.monotonic()):
                return enough()
        return True

    def _listen(self, seconds: float) -> bool:
        """Whether anything came."""
        with suppress(FloodError):
            came = self.program.receive(time.monotonic() + seconds)
            for line in map(strip_colours, self.program.take_lines()):
                for prompt in self._prompts:
                    line = re.sub(f"^{prompt}", "", line).strip()  # noqa: PLW2901
                self.heard += [line] if line else []
            return came
        return False
