"""A running server, as the robot sees it: a greeting, a prompt, and lines without colours."""

import time
from typing import NoReturn

from webapp.support.errors import FAILED, CommandError
from webapp.support.processes import FloodError, Program
from webapp.support.terminal import strip_colours


class ServerProcess(Program):
    def __init__(self, arguments: list[str], timeout: float) -> None:
        self.timeout = timeout
        super().__init__(arguments)

    def receive(self, deadline: float) -> bool:
        try:
            return super().receive(deadline)
        except FloodError:
            raise CommandError("the server floods its output without answering", FAILED) from None

    def read_line(self, deadline: float) -> str | None:
        line = super().read_line(deadline)
        return None if line is None else strip_colours(line)

    def is_at_prompt(self, prompt: str) -> bool:
        return bool(prompt) and self.unfinished.strip() == prompt.encode()

    def skip_greeting(self, silence: float, pause: float) -> str:
        """Waits until the server is quiet, drops its greeting, and returns its prompt, if any."""
        deadline = time.monotonic() + self.timeout
        wait = silence
        while time.monotonic() < deadline and self.receive(time.monotonic() + wait):
            wait = 0 if self.unfinished.endswith(b"> ") else pause
        prompt = self.unfinished.decode(errors="replace")
        self.forget_output()
        return strip_colours(prompt)

    def fail(self, last_line: str) -> NoReturn:
        """Raises a CommandError that says why no answer came."""
        if self.ended:
            status, error = self.status_and_error()
            message = f"the server stopped before the game was won (exit status {status})"
            last_line = error or last_line
        else:
            message = f"the server gave no answer within {self.timeout:g} seconds (see --timeout)"
        raise CommandError(
            f"{message}; it last said: {last_line[:200]}" if last_line else message, FAILED
        )
