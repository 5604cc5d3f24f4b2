"""Sends shots to the server that is being checked, and reads its answers."""

import re
import time
from collections.abc import Callable
from contextlib import suppress

from webapp.exercise.conventions import Prompts, Slip
from webapp.exercise.robot.replies import read_reply
from webapp.exercise.server_check.server_under_test import ServerUnderTest
from webapp.rules.shots import Outcome
from webapp.support.processes import FloodError, Program
from webapp.support.terminal import strip_colours

# These waits are in seconds.
START_MARGIN = 0.15  # Added to the time that the server should need to start.
GREETING_PAUSE = REPEAT_PAUSE = 0.15  # A silence ends a greeting, or the answer to a repeated shot.
CORRECTION_WAIT = 1.0  # A wrong answer may still become right: "sunk" may follow "hit".
REPEAT_WAIT = 1.0  # A repeated shot may get no answer at all.


class Conversation:
    """Any output before the first shot counts as a prompt."""

    def __init__(self, program: Program, server: ServerUnderTest, names: list[str]) -> None:
        self.program, self.timeout, self.names = program, server.timeout, names
        self.heard: list[str] = []  # The lines since the last shot.
        self.slips: list[Slip] = []
        self._prompts: list[str] = []
        self._printed: list[str] = []  # Every line, just as it came.
        self._wait(min(2 * server.start_seconds + START_MARGIN, self.timeout), self._says_anything)
        self._until_quiet(GREETING_PAUSE)
        self._greeting, self._opening = self.heard, (len(self._printed), program.unfinished_text)
        said = [*self._greeting, self._unfinished()]
        # A prompt may count the shots.
        self._prompts = [re.sub(r"\d+", r"\\d+", re.escape(line)) for line in said if line]

    def ask(self, shot: str) -> Outcome | None:
        self._send(shot)
        self._wait(self.timeout, lambda: any(self._answer()) or self._at_prompt())
        return self._answer()[0]

    def fire(self, shot: str, outcome: Outcome, name: str | None) -> bool:
        """Checks the answer to a shot that does not end the game."""
        self.ask(shot)
        right, nameless = (outcome, name, False), (outcome, None, False)
        awaited = (right, nameless) if Slip.NAMELESS in self.slips else (right,)
        if self._wait(CORRECTION_WAIT, lambda: self._answer() in awaited):
            return True
        self.slips.append(Slip.NAMELESS)
        return self._answer() == nameless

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
        sank = self.ask(shot) is Outcome.SUNK
        patience = CORRECTION_WAIT if not sank or self._at_prompt() else self.timeout
        if self._wait(patience, lambda: self._answer()[2]):
            return True
        self.slips.append(Slip.LATE_WIN)
        self.program.send(shot)
        return sank and self._wait(CORRECTION_WAIT, lambda: self._answer()[2])

    def prompts(self) -> Prompts:
        """Call this after a shot. The opening lines that came again are part of the prompt."""
        self._until_quiet(GREETING_PAUSE)
        count, unfinished = self._opening
        later = {re.sub(r"\d+", "", line) for line in self._printed[count:]}
        greeting = prompt = ""
        for line in self._printed[:count]:
            if re.sub(r"\d+", "", line) in later:
                prompt += f"{line}\n"
            else:
                greeting += f"{line}\n"
        return Prompts(greeting, prompt + unfinished)

    def last_output(self) -> str:
        """Returns all that the server printed, except for its answers to earlier shots."""
        ending = ""
        if self.program.ended:
            ending = f"(it ended, exit status {self.program.status_and_error()[0]})"
        greeting = [f"(at the start) {line}" for line in self._greeting]
        answer = self.heard or ["" if ending else "no answer"]
        return "\n".join(filter(None, [*greeting, *answer, self.program.errors.strip(), ending]))

    def _send(self, shot: str) -> None:
        self.heard = []
        self.program.send(shot)

    def _answer(self) -> tuple[Outcome | None, str | None, bool]:
        """Returns the outcome, the ship's name and whether the game is won. Sunk outranks hit."""
        replies = [read_reply(line, self.names) for line in self.heard]
        answers = [reply for reply in replies if reply.outcome]
        answers.sort(key=lambda reply: reply.outcome is not Outcome.SUNK)
        name = next((reply.name for reply in answers if reply.name), None)
        return answers[0].outcome if answers else None, name, any(each.won for each in replies)

    def _unfinished(self) -> str:
        return strip_colours(self.program.unfinished_text)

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
                self._printed.append(line)
                line = strip_colours(line)
                for prompt in self._prompts:
                    line = re.sub(f"^{prompt}", "", line).strip()
                self.heard += [line] if line else []
            return came
        return False
