"""Runs one submission in its own process, and restarts the process if it dies or hangs."""

import inspect
import json
import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any

from webapp.course.marking import runner
from webapp.course.marking.runner import Answer
from webapp.rules import battleship_functions
from webapp.support.processes import FloodError, Program, StartError

START_SECONDS = 30
# The limit for all the calls of one request. It catches a sleep, which the runner's timer misses.
REQUEST_SECONDS = 5
# The flags stop imports from site-packages and the script's folder, and the writing of .pyc files.
COMMAND = [sys.executable, "-S", "-P", "-B", runner.__file__]
INHERITED_VARIABLES = ("LD_LIBRARY_PATH", "SYSTEMROOT")  # Other variables may hold secrets.
HUNG = "it took too long, and may be asleep or in an endless loop"
REFERENCE = inspect.getsource(battleship_functions)


class StudentProcess:
    def __init__(self, source: str) -> None:
        self._source = source
        self._folder = TemporaryDirectory(prefix="battleship-", ignore_cleanup_errors=True)
        self._program: Program | None = None
        self.bad_statements: dict[int, Answer] = {}  # The key is the statement's index in the file.

    def close(self) -> None:
        self._stop()
        self._folder.cleanup()

    def load(self) -> Answer:
        """Returns the file's `constants` and `functions`. Gives up after three crashes or hangs."""
        for _ in range(3):
            self._start()
            answers = self._ask({"do": "load", "skipped": list(self.bad_statements)})
            self.bad_statements |= {n: each for n, each in enumerate(answers) if "error" in each}
            if self._program:
                return answers[-1]
        return {"constants": {}, "functions": []}

    def calls(
        self, function: str, cases: list[list[Any]], *, fresh: bool, replaced: Sequence[str] = ()
    ) -> list[Answer]:
        """Returns an answer for each case, and stops after the first error."""
        request = {"function": function, "cases": cases, "fresh": fresh, "replaced": replaced}
        return self._run({"do": "calls", "reference": REFERENCE if replaced else "", **request})

    def examples(self, docstring: str) -> Answer:
        return self._run({"do": "examples", "docstring": docstring})[0]

    def _run(self, request: dict[str, Any]) -> list[Answer]:
        if not self._program:
            self.load()
        return self._ask(request)

    def _start(self) -> None:
        environment = {name: os.environ[name] for name in INHERITED_VARIABLES if name in os.environ}
        environment["PYTHONHASHSEED"] = "0"  # So that a set has the same order every time.
        self._program = Program(COMMAND, folder=self._folder.name, environment=environment)
        if errors := self._ask(self._source, START_SECONDS):
            raise StartError(f"Python could not be started for it: {errors[-1]['error']}")

    def _stop(self) -> None:
        if self._program:
            self._program.close()
        self._program = None

    def _ask(self, request: object, seconds: float | None = None) -> list[Answer]:
        program, answers = self._program, list[Answer]()
        last: Answer = {"error": "it crashed Python, or ended it", "line": None}
        if program:
            program.send(json.dumps(request))
            deadline = time.monotonic() + (seconds or REQUEST_SECONDS)
            # These errors mean that the student's code wrote to the pipe for answers.
            with suppress(FloodError, TypeError, ValueError):
                while line := program.read_line(deadline):
                    if (answer := json.loads(line)) is None:
                        return answers
                    answers.append(dict(answer))
                if not program.ended:
                    last = {"error": HUNG, "line": None, "hung": True}
        self._stop()
        return [*answers, last]
