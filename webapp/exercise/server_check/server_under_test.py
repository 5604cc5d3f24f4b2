"""Runs the server that is being checked, and reads the board that it shows."""

import re
import shlex
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from webapp.exercise.conventions import STANDARD, Prompts
from webapp.exercise.server_check.boards import board_in, undecorated
from webapp.rules.cells import Cell
from webapp.support.processes import FloodError, Program
from webapp.support.terminal import strip_colours

# These errors come from bugs. They are not a server's way to refuse a board.
BUG_MESSAGES = re.compile("index out of range|empty sequence|empty range")
BUG_TYPES = re.compile("(Key|Type|Name|Attribute|Recursion|UnboundLocal|Reference)Error")
MAX_LINES, MAX_WIDTH = 100, 200
# A sandbox reports a death by a signal as 128 plus the signal's number.
KILLED = range(129, 160)


class CheckFailedError(Exception):
    """Says what a failed check ran and typed, what it expected, and what it got."""

    def __init__(self, command: str, expected: str, got: str, typed: Sequence[str] = ()) -> None:
        self.command, self.expected, self.got, self.typed = command, expected, got, typed

    def lines(self) -> Iterator[str]:
        yield f"command:  {self.command}"
        yield f"input:    {' | '.join(self.typed) or '(none)'}"
        for label, text in (("expected:", self.expected), ("got:", self.got)):
            lines = text.splitlines() or ["(nothing)"]
            if len(lines) > MAX_LINES + 1:
                half = MAX_LINES // 2
                lines[half:-half] = [f"({len(lines) - MAX_LINES:,} more lines)"]
            for number, line in enumerate(lines):
                yield f"{'' if number else label:10}{line[:MAX_WIDTH]}"


class ShowResult(NamedTuple):
    """The result of running the server with --show."""

    command: str
    status: int | None  # None if the server did not exit.
    output: list[str]
    error: str  # The most useful line of `errors`, which is its standard error.
    errors: str = ""

    @property
    def board(self) -> list[str]:
        return board_in(undecorated(self.output))

    @property
    def crashed(self) -> bool:
        """Checks for a hang or a crash. An exception that was raised on purpose is no crash."""
        if self.status is None or self.status < 0 or self.status in KILLED:
            return True
        error_type = re.escape(self.error.split(":")[0])
        on_purpose = re.search(rf"\b(raise|throw new) {error_type}", self.errors)
        is_bug = BUG_TYPES.match(self.error) and not on_purpose
        return bool(is_bug or BUG_MESSAGES.search(self.error))

    def failure(self, expected: str, got: str = "") -> CheckFailedError:
        ending = {0: "", None: "(it did not end)"}.get(self.status, f"(exit status {self.status})")
        said = [got, *self.output, self.errors.strip(), ending]
        return CheckFailedError(self.command, expected, "\n".join(filter(None, said)))


class ServerUnderTest:
    """Starts a team's server. The checks write as the exercise does, and this class translates."""

    def __init__(
        self, words: list[str], launch: Callable[[list[str]], Program], timeout: float
    ) -> None:
        """`launch` starts the server with some flags. `words` is its command, for messages."""
        self.words, self.launch, self.timeout = words, launch, timeout
        self.start_seconds = 0.0  # The longest time that the server has taken to show a board.
        self.placing = self.sizing = self.shooting = STANDARD
        self.separator = " "  # Between the two numbers of a shot.
        self.takes_size = True
        self.prompts: Prompts | None = None  # Known once the server has answered a shot.

    def shot(self, cell: Cell) -> str:
        return self.separator.join(map(str, self.shooting.numbers(cell)))

    def translated(self, flags: str) -> str:
        def position(found: re.Match[str]) -> str:
            first, second = self.placing.numbers(STANDARD.cell(int(found[1]), int(found[2])))
            way = "h" if (found[3] == "h") != self.placing.turned else "v"
            return f"{first},{second}{',' * self.placing.comma}{way}"

        if not self.takes_size:
            flags = flags.removeprefix("--size=10,10 ")
        if self.sizing.swapped:
            flags = re.sub(r"--size=(\d+),(\d+)", r"--size=\2,\1", flags)
        return re.sub(r"(\d+),(\d+),([hv])", position, flags)

    def command(self, flags: str) -> str:
        return f"{shlex.join(self.words)} {self.translated(flags)}"

    def start(self, flags: str) -> closing[Program]:
        return closing(self.launch(self.translated(flags).split()))

    def show(self, flags: str) -> ShowResult:
        flags, started, output = f"{flags} --show", time.monotonic(), []
        with self.start(flags) as program:
            program.end_input()
            with suppress(FloodError):
                while (line := program.read_line(started + self.timeout)) is not None:
                    output.append(strip_colours(line))
            output.append(strip_colours(program.unfinished_text))
            status, error = program.status_and_error() if program.ended else (None, "")
        if status == 0:
            self.start_seconds = max(self.start_seconds, time.monotonic() - started)
        return ShowResult(
            self.command(flags), status, list(filter(None, output)), error, program.errors
        )
