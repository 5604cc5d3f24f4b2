"""Runs one submission in a sandbox, and starts a new sandbox whenever the last one is stopped."""

from typing import Any

from webapp.course.marking.sandbox.guest import TOO_LONG
from webapp.course.marking.sandbox.host import LEFT_THE_SANDBOX, Answer, Sandbox, StoppedError

# Fuel counts instructions, so a busy machine gives the same marks. One core runs about 7 billion
# a second. A plain solution needs up to 7 million for a case, and 5 billion in all.
REQUEST_FUEL = 5 * 10**9
CASE_FUEL = 10**8
SUBMISSION_FUEL = 300 * 10**9
MAX_LOAD_TRIES = 3


class Student:
    def __init__(self, source: str, statements: int) -> None:
        self._source, self._statements = source, statements
        self._fuel = SUBMISSION_FUEL
        self._sandbox: Sandbox | None = None
        self.bad_statements: dict[int, Answer] = {}  # The key is the statement's index in the file.
        self.contents = self._load()

    def _load(self) -> Answer:
        """Runs the statements that have not failed. Returns the constants and the functions."""
        for _ in range(MAX_LOAD_TRIES):
            self._sandbox, number = Sandbox(REQUEST_FUEL), 0
            try:
                self._send(do="read", source=self._source)
                for number in range(self._statements):
                    if number not in self.bad_statements:
                        answer = self._send(do="run_statement", number=number)[0]
                        if answer.error:
                            self.bad_statements[number] = answer
                return self._send(do="contents")[0]
            except StoppedError as stop:
                self.bad_statements[number] = Answer(error=str(stop))
        return Answer()

    def _send(self, **request: object) -> list[Answer]:
        """Makes a request with whatever fuel the sandbox has left. Raises StoppedError."""
        if not self._sandbox or self._fuel <= 0:
            raise StoppedError(TOO_LONG)
        store = self._sandbox.store
        before = store.get_fuel()
        try:
            return self._sandbox.ask(**request)
        except StoppedError:
            self._sandbox = None
            raise
        finally:
            self._fuel -= before - store.get_fuel()

    def _refuel(self, cases: int) -> None:
        if not self._sandbox and self._fuel > 0:
            self._load()
        if self._sandbox:
            self._sandbox.store.set_fuel(REQUEST_FUEL + cases * CASE_FUEL)

    def calls(self, function: str, cases: list[list[Any]], *, fresh: bool = False) -> list[Answer]:
        """Returns an answer for each case, or for the cases up to the first error."""
        self._refuel(len(cases))
        try:
            answers = self._send(do="calls", function=function, cases=cases, fresh=fresh)
        except StoppedError:
            return self._calls_one_by_one(function, cases)
        if len(answers) < len(cases) and not answers[-1].error:  # Only a forged list is short.
            answers.append(Answer(error=LEFT_THE_SANDBOX, stopped=True))
        return answers

    def _calls_one_by_one(self, function: str, cases: list[list[Any]]) -> list[Answer]:
        """Finds the case that stopped the sandbox. Code that was only slow passes this time."""
        answers: list[Answer] = []
        for case in cases:
            answers.append(self.ask(do="calls", function=function, cases=[case], fresh=True))
            if answers[-1].error:
                break
        return answers

    def ask(self, **request: object) -> Answer:
        """Makes a request that has one answer. guest.py has the kinds of request."""
        self._refuel(cases=1)
        try:
            return self._send(**request)[0]
        except StoppedError as stop:
            return Answer(error=str(stop), stopped=True)
