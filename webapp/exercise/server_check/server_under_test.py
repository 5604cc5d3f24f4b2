"""Runs the server that is being checked, and reads the board that it shows."""

import re
import shlex
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

from webapp.exercise.launching import server_arguments
from webapp.support.processes import FloodError, Program
from webapp.support.terminal import strip_colours

WATERS = "-.~_"
# A row of a board, perhaps with spaces. Any other line is a title, a prompt or an error.
ROW = re.compile(r"[cbrsd]+|(?=.*[-.~_])(?![A-Z][a-z]+\.*$)[A-Za-z#*.~_-]+|(?:\S )+\S")
# These errors come from bugs. They are not a server's way to refuse a board.
BUG_MESSAGES = re.compile("index out of range|empty sequence|empty range")
BUG_TYPES = re.compile("(Key|Type|Name|Attribute|Recursion|UnboundLocal|Reference)Error")
MAX_LINES, MAX_WIDTH = 14, 200


class CheckFailedError(Exception):
    """Says what a failed check ran and typed, what it expected, and what it got."""

    def __init__(self, command: str, expected: str, got: str, typed: Sequence[str] = ()) -> None:
        self.command, self.expected, self.got, self.typed = command, expected, got, typed

    def lines(self) -> Iterator[str]:
        yield f"command:  {self.command}"
        yield f"input:    {' | '.join(self.typed) or '(none)'}"
        for label, text in (("expected:", self.expected), ("got:", self.got)):
            for number, line in enumerate(text.splitlines()[:MAX_LINES] or ["(nothing)"]):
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
        """Returns the longest series of rows that have the same width, with `-` for water."""
        rows = [line.replace(" ", "") if ROW.fullmatch(line) else "" for line in self.output]
        board = max((list(run) for width, run in groupby(rows, len) if width), key=len, default=[])
        water = next((symbol for symbol in WATERS if symbol in "".join(board)), "-")
        return [row.replace(water, "-") for row in board] if len(board) > 1 else []

    @property
    def crashed(self) -> bool:
        """Checks for a hang or a crash. An exception that was raised on purpose is no crash."""
        if self.status is None or self.status < 0:
            return True
        error_type = re.escape(self.error.split(":")[0])
        on_purpose = re.search(rf"\b(raise|throw new) {error_type}", self.errors)
        is_bug = BUG_TYPES.match(self.error) and not on_purpose
        return bool(is_bug or BUG_MESSAGES.search(self.error))

    def failure(self, expected: str, got: str = "") -> CheckFailedError:
        ending = {0: "", None: "(it did not end)"}.get(self.status, f"(exit status {self.status})")
        said = [got, *(self.board or self.output[-5:]), self.error, ending]
        return CheckFailedError(self.command, expected, "\n".join(filter(None, said)))


class ServerUnderTest:
    """Starts a team's server. `words` is its command, without the exercise's flags."""

    def __init__(self, words: list[str], timeout: float) -> None:
        self.words, self.timeout = words, timeout
        self.start_seconds = 0.0  # The longest time that the server has taken to show a board.
        self._program = [*server_arguments(words[0]), *words[1:]]

    def command(self, flags: str) -> str:
        return f"{shlex.join(self.words)} {flags}"

    def start(self, flags: str) -> closing[Program]:
        return closing(Program([*self._program, *flags.split()]))

    def show(self, flags: str) -> ShowResult:
        flags, started, output = f"{flags} --show", time.monotonic(), []
        with self.start(flags) as program:
            program.end_input()
            try:
                while (line := program.read_line(started + self.timeout)) is not None:
                    output.append(strip_colours(line))
            except FloodError:
                return ShowResult(self.command(flags), None, output[:MAX_LINES], "")
            status, error = program.status_and_error() if program.ended else (None, "")
        if status == 0:
            self.start_seconds = max(self.start_seconds, time.monotonic() - started)
        return ShowResult(
            self.command(flags), status, list(filter(None, output)), error, program.errors
        )
