"""One submission in its own process, which is started again whenever it dies or hangs."""

import inspect
import json
import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any, Self

from webapp.course.marking import runner
from webapp.course.marking.runner import Answer
from webapp.rules import battleship_functions
from webapp.support.processes import FloodError, Program, StartError

START_SECONDS = 30
# For all the calls of one request. It catches what the child's own timer cannot, such as a sleep.
REQUEST_SECONDS = 5
# No packages and no current folder to import from, and no files left behind.
COMMAND = [sys.executable, "-S", "-P", "-B", runner.__file__]
PASSED_ON = ("LD_LIBRARY_PATH", "SYSTEMROOT")  # What Python may need. The rest may be secret.
HUNG = "it took too long, and may be asleep or in an endless loop"
REFERENCE = inspect.getsource(battleship_functions)


class Student:
    def __init__(self, source: str) -> None:
        self._source = source
        self._folder = TemporaryDirectory(prefix="battleship-", ignore_cleanup_errors=True)
        self._program: Program | None = None
        self.bad_statements: dict[int, Answer] = {}  # By their place at the top level.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()
        self._folder.cleanup()

    def load(self) -> Answer:
        """Its `constants` and `functions`. Loading ends if three statements kill the process."""
        for _ in range(3):
            self._start()
            answers = self._ask({"do": "load", "skipped": list(self.bad_statements)})
            self.bad_statements |= {n: each for n, each in enumerate(answers) if "error" in each}
            if self._program:
                return answers[-1]
        return {"constants": {}, "functions": []}

    def calls(
        self, function: str, cases: list[list[Any]], *, apart: bool, mended: Sequence[str] = ()
    ) -> list[Answer]:
        """An outcome for each case, up to the first that ends in an error."""
        request = {"function": function, "cases": cases, "apart": apart, "mended": mended}
        return self._run({"do": "calls", "reference": REFERENCE if mended else "", **request})

    def examples(self, docstring: str) -> Answer:
        return self._run({"do": "examples", "docstring": docstring})[0]

    def _run(self, request: dict[str, Any]) -> list[Answer]:
        if not self._program:
            self.load()
        return self._ask(request)

    def _start(self) -> None:
        environment = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
        environment["PYTHONHASHSEED"] = "0"  # So that a set has the same order every time.
        self._program = Program(COMMAND, folder=self._folder.name, environment=environment)
        if trouble := self._ask(self._source, START_SECONDS):
            raise StartError(f"Python could not be started for it: {trouble[-1]['error']}")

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
            with suppress(
                FloodError, TypeError, ValueError
            ):  # Either way, it wrote where only we should.
                while line := program.read_line(deadline):
                    if (answer := json.loads(line)) is None:
                        return answers
                    answers.append(dict(answer))
                if not program.ended:
                    last = {"error": HUNG, "line": None, "hung": True}
        self._stop()
        return [*answers, last]
