"""Finds out if a function fails because another of the student's functions misleads it.

The reference solution runs in a sandbox of its own, so a student's code never meets it.
"""

import ast
import inspect
from functools import cached_property
from typing import Any

from webapp.course.marking.expectations import Call
from webapp.course.marking.sandbox.guest import CONSTANTS
from webapp.course.marking.student import Student
from webapp.course.marking.symbols import Symbols
from webapp.rules import battleship_functions

MAX_INNER_CALLS = 700  # This is enough for each ship in each cell of the largest grid.


class Blame:
    def __init__(self, student: Student, symbols: Symbols) -> None:
        self._student, self._symbols = student, symbols

    @cached_property
    def _reference(self) -> Student:
        source = inspect.getsource(battleship_functions)
        source += f"\n{', '.join(CONSTANTS)} = {self._symbols.constants!r}"
        return Student(source, len(ast.parse(source).body))

    def culprits(self, function: str, failed: list[Call], suspects: list[str]) -> list[str]:
        """Returns the suspects that gave a wrong answer during these failed calls.

        Returns none if a call failed without that, because the function then has its own mistake.
        """
        culprits: set[str] = set()
        for call in failed:
            wrong = {name for name in suspects if self._misleads(name, function, call.arguments)}
            if not wrong:
                return []
            culprits |= wrong
        return [name for name in suspects if name in culprits]

    def _misleads(self, inner: str, function: str, arguments: list[Any]) -> bool:
        """Checks if this call of `function` gets any wrong answer from the function `inner`."""
        if inner not in self._student.contents.functions:
            return inner in (self._student.calls(function, [arguments])[0].error or "")
        seen = self._student.ask(
            do="inner_calls", function=function, arguments=arguments, inner=inner
        )
        cases = seen.inner_calls[:MAX_INNER_CALLS]
        return seen.stopped or any(self._differs(inner, case) for case in cases)

    def _differs(self, function: str, arguments: list[Any]) -> bool:
        right = self._reference.calls(function, [arguments])[0]
        if right.error:  # The arguments make no sense, which is the caller's mistake.
            return False
        got = self._student.calls(function, [arguments])[0]
        return (got.error, got.result, got.changes) != (None, right.result, right.changes)
