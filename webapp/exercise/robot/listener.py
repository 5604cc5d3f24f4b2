"""Finds a server's answers among its greeting, its prompts and its other output."""

import time
from typing import NoReturn

from webapp.exercise.robot.replies import Reply, read_reply
from webapp.rules.shots import Outcome
from webapp.support.errors import FAILED, CommandError
from webapp.support.processes import Program
from webapp.support.terminal import strip_colours

# These waits are in seconds.
START_SILENCE = 1.0  # A server that says nothing for this long at the start has no prompt.
GREETING_PAUSE = 0.15  # A silence of this length ends a greeting.
WIN_LINE_WAIT = 0.25
SUNK_LINE_WAIT = 0.02  # For a "sunk" line that follows a "hit" line.
WON = Reply(None, None, won=True, refused=False)


class Listener:
    def __init__(self, server: Program, timeout: float, names: list[str]) -> None:
        self.server, self.timeout, self.names = server, timeout, names
        self.prompt = self._skip_greeting()

    def _skip_greeting(self) -> str:
        """Waits until the server is quiet, drops its greeting, and returns its prompt, if any."""
        deadline = time.monotonic() + self.timeout
        wait = min(START_SILENCE, self.timeout)
        while time.monotonic() < deadline and self.server.receive(time.monotonic() + wait):
            wait = 0 if self.server.unfinished.endswith(b"> ") else GREETING_PAUSE
        prompt = self.server.unfinished_text
        self.server.forget_output()
        return strip_colours(prompt)

    def _next(self, deadline: float) -> tuple[str, Reply] | None:
        line = self.server.read_line(deadline)
        if line is None:
            return None
        line = strip_colours(line).removeprefix(self.prompt).strip()
        return line, read_reply(line, self.names)

    def answer(self, *, expects_win: bool) -> tuple[str, Reply]:
        """Returns the next answer. With `expects_win`, silence or a refusal counts as a win."""
        deadline, last_line = time.monotonic() + self.timeout, ""
        while heard := self._next(deadline):
            line, reply = heard
            if reply.refused and expects_win:
                return line, WON
            if reply.refused:
                return heard
            if reply.outcome is Outcome.HIT and not reply.won:
                return self._with_sinking(line, reply)
            if reply.outcome or reply.won:
                return heard
            last_line = line or last_line
        if not expects_win:
            self._fail(last_line)
        return "", WON

    def _with_sinking(self, line: str, reply: Reply) -> tuple[str, Reply]:
        """Joins a "hit" line with the "sunk" line that some servers print after it."""
        at_prompt = self.prompt and self.server.unfinished.strip() == self.prompt.encode()
        wait = 0 if at_prompt else SUNK_LINE_WAIT
        while heard := self._next(time.monotonic() + wait):
            more, extra = heard
            if extra.outcome is Outcome.SUNK:
                line = f"{line} {more}"
                reply = extra._replace(name=extra.name or reply.name, refused=False)
            if extra.won:
                return line, reply._replace(won=True)
        return line, reply

    def hears_win(self, *, wait: bool) -> bool:
        deadline = time.monotonic() + (WIN_LINE_WAIT if wait else 0)
        while heard := self._next(deadline):
            if heard[1].won:
                return True
        return False

    def _fail(self, last_line: str) -> NoReturn:
        """Raises a CommandError that says why no answer came."""
        if self.server.ended:
            status, error = self.server.status_and_error()
            message = f"the server stopped before the game was won (exit status {status})"
            last_line = error or last_line
        else:
            message = f"the server gave no answer within {self.timeout:g} seconds (see --timeout)"
        raise CommandError(
            f"{message}; it last said: {last_line[:200]}" if last_line else message, FAILED
        )
