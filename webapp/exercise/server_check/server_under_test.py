"""One run of the server under inspection, and the board that it shows."""

import re
import shlex
import time
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from webapp.exercise.launching import to_start_server
from webapp.support.errors import CommandError
from webapp.support.processes import FloodError, Program, StartError
from webapp.support.terminal import strip_colours

WATERS = "-.~_"
# Its cells may have a space between them. Any other line is a title, a prompt or an error.
ROW = re.compile(r"[cbrsd]+|(?=.*[-.~_])(?![A-Z][a-z]+\.*$)[A-Za-z#*.~_-]+|(?:\S )+\S")
ACCIDENT = re.compile("index out of range|empty sequence|empty range")
MISTAKE = re.compile("(Key|Type|Name|Attribute|Recursion|UnboundLocal|Reference)Error")
MAX_LINES, MAX_WIDTH = 14, 200


class FaultError(Exception):
    """A point fails: what was run and typed, and how the outcome differs from the exercise's."""

    def __init__(self, command: str, expected: str, got: str, typed: Sequence[str] = ()) -> None:
        self.command, self.expected, self.got, self.typed = command, expected, got, typed

    def lines(self) -> Iterator[str]:
        yield f"command:  {self.command}"
        yield f"input:    {' | '.join(self.typed) or '(none)'}"
        for label, text in (("expected:", self.expected), ("got:", self.got)):
            for number, line in enumerate(text.splitlines()[:MAX_LINES] or ["(nothing)"]):
                yield f"{'' if number else label:10}{line[:MAX_WIDTH]}"


class Shown(NamedTuple):
    command: str
    status: int | None  # None if it did not end.
    output: list[str]
    error: str  # The line of its standard error that says most.
    errors: str = ""

    @property
    def board(self) -> list[str]:
        """The longest run of rows of one width, with `-` for water."""
        rows = [line.replace(" ", "") if ROW.fullmatch(line) else "" for line in self.output]
        board = max((list(run) for width, run in groupby(rows, len) if width), key=len, default=[])
        water = next((symbol for symbol in WATERS if symbol in "".join(board)), "-")
        return [row.replace(water, "-") for row in board] if len(board) > 1 else []

    @property
    def crashed(self) -> bool:
        """An exception that the server raised on purpose is only a wording."""
        if self.status is None or self.status < 0:
            return True
        meant = re.search(
            r"\b(raise|throw new) " + re.escape(self.error.split(":")[0]), self.errors
        )
        return bool(ACCIDENT.search(self.error) or (MISTAKE.match(self.error) and not meant))

    def fault(self, expected: str, got: str = "") -> FaultError:
        ending = {0: "", None: "(it did not end)"}.get(self.status, f"(exit status {self.status})")
        said = [got, *(self.board or self.output[-5:]), self.error, ending]
        return FaultError(self.command, expected, "\n".join(filter(None, said)))


class Subject:
    """The server's command, without the exercise's flags."""

    def __init__(self, words: list[str], timeout: float) -> None:
        self.words, self.timeout = words, timeout
        self.start_seconds = 0.0  # The longest that it has taken to show a board.
        self._program = [*to_start_server(words[0]), *words[1:]]

    def command(self, flags: str) -> str:
        return f"{shlex.join(self.words)} {flags}"

    def start(self, flags: str) -> Program:
        try:
            return Program([*self._program, *flags.split()])
        except StartError as error:
            raise CommandError(str(error)) from None

    def show(self, flags: str) -> Shown:
        flags, started, output = f"{flags} --show", time.monotonic(), []
        with self.start(flags) as program:
            program.end_input()
            try:
                while (line := program.read_line(started + self.timeout)) is not None:
                    output.append(strip_colours(line))
            except FloodError:
                return Shown(self.command(flags), None, output[:MAX_LINES], "")
            status, error = program.last_words() if program.ended else (None, "")
        if status == 0:
            self.start_seconds = max(self.start_seconds, time.monotonic() - started)
        return Shown(self.command(flags), status, list(filter(None, output)), error, program.errors)
