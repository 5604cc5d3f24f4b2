"""Checks one submission: finds each function's smallest failure, and whose fault it is."""

import ast
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from webapp.course.marking import style
from webapp.course.marking.comparison import Mismatch, mismatch
from webapp.course.marking.expectations import FUNCTIONS, Call
from webapp.course.marking.positions import Position, smaller
from webapp.course.marking.runner import FILE, Answer
from webapp.course.marking.student_process import Student
from webapp.course.marking.style import Violation
from webapp.course.marking.symbols import OURS, Symbols
from webapp.course.uploads.submissions import Submission
from webapp.support.processes import StartError

MOST_STEPS = 60  # Of making a failure smaller.
SLOW_STEP = 15  # What a step counts for if the call ran out of time.
ONLY_AFTER_OTHERS = "It is wrong only after other calls, so it keeps something between calls."

_parsing = Lock()  # Neither `ast.parse` nor a filter of warnings is safe in two threads.


@dataclass
class Failure:
    function: str | None  # None for the file as a whole.
    why: str
    call: Call | None = None
    expected: str | None = None
    got: str | None = None
    line: int | None = None
    mend_first: list[str] = field(default_factory=list)  # It fails only through these.


@dataclass
class Marks:
    submission: Submission
    functions: dict[str, str]  # Each is pass, fail, error or missing.
    failures: list[Failure] = field(default_factory=list)
    rules: list[Violation] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not (self.failures or self.rules)


class Case(NamedTuple):
    position: Position
    call: Call


class Wrong(NamedTuple):
    case: Case
    outcome: Answer
    mismatch: Mismatch


def mark(submission: Submission) -> Marks:
    if submission.problem:
        return _all(submission, "missing", Failure(None, submission.problem))
    try:
        with _parsing, warnings.catch_warnings(action="ignore"):
            compile(submission.source, FILE, "exec")
            tree = ast.parse(submission.source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        why = f"Python cannot read the file. {type(error).__name__}: {getattr(error, 'msg', error)}"
        return _all(submission, "error", Failure(None, why, line=getattr(error, "lineno", None)))
    try:
        with Student(submission.source) as student:
            return Marker(submission, tree, student).result()
    except StartError as error:
        return _all(submission, "error", Failure(None, str(error)))


def _python_reads(data: bytes) -> bool:
    with _parsing, warnings.catch_warnings(action="ignore"), suppress(SyntaxError, ValueError):
        return bool(ast.parse(data))
    return False


def _all(submission: Submission, status: str, failure: Failure) -> Marks:
    return Marks(submission, dict.fromkeys(FUNCTIONS, status), [failure])


def _cases(function: str, positions: Iterable[Position], own: Symbols) -> list[Case]:
    calls = ((each, FUNCTIONS[function].call(each, own)) for each in positions)
    return list({repr(call.arguments): Case(each, call) for each, call in calls if call}.values())


@lru_cache(maxsize=5 * len(FUNCTIONS))
def suite(function: str, own: Symbols) -> list[Case]:
    """The same for everyone, and the simplest first."""
    positions = sorted(FUNCTIONS[function].positions(), key=lambda position: position.weight)
    return _cases(function, positions, own)


class Marker:
    def __init__(self, submission: Submission, tree: ast.Module, student: Student) -> None:
        self.submission, self.tree, self.student = submission, tree, student
        loaded = student.load()
        self.loaded: list[str] = loaded["functions"]
        self.own = Symbols(tuple((OURS | loaded["constants"]).values()))

    def result(self) -> Marks:
        result = Marks(self.submission, {}, self._load_failures())
        for function in FUNCTIONS:
            result.functions[function], failure = self._check(function)
            result.failures += [failure] if failure else []
        self._blame(result)
        result.rules = sorted([*style.breaches(self.tree), *self._failing_examples()])
        return result

    def _load_failures(self) -> list[Failure]:
        """Each different one, where it first happens."""
        failures: dict[str, Failure] = {}
        for number, answer in sorted(self.student.bad_statements.items()):
            why = f"The file cannot be imported: {answer['error']}"
            line = answer["line"] or self.tree.body[min(number, len(self.tree.body) - 1)].lineno
            failures.setdefault(why, Failure(None, why, line=line))
        if not _python_reads(self.submission.data):
            failures[""] = Failure(None, "Python cannot read the file as saved. Save it as UTF-8.")
        return list(failures.values())

    def _check(self, function: str) -> tuple[str, Failure | None]:
        if function not in self.loaded:
            return self._absent(function)
        if not (wrong := self._first_wrong(function, suite(function, self.own), apart=False)):
            return "pass", None
        if wrong.outcome.get("hung") or self._first_wrong(function, [wrong.case]):
            wrong = self._smallest(function, wrong)
        else:
            wrong = wrong._replace(mismatch=wrong.mismatch._replace(why=ONLY_AFTER_OTHERS))
        expected, got, why = wrong.mismatch
        failure = Failure(function, why, wrong.case.call, expected, got, wrong.outcome.get("line"))
        return "error" if "error" in wrong.outcome else "fail", failure

    def _absent(self, function: str) -> tuple[str, Failure]:
        nodes = [node for node in ast.walk(self.tree) if isinstance(node, ast.FunctionDef)]
        defined = {node.name: node for node in nodes}
        if node := defined.get(function):
            if node not in self.tree.body:
                why = "Its def is indented, so it is inside something else."
                return "missing", Failure(function, why, line=node.lineno)
            failed = self.student.bad_statements.get(self.tree.body.index(node))
            why = f"Its def fails: {failed['error']}" if failed else "Its name is used again later."
            return "error", Failure(function, why, line=node.lineno)
        near = get_close_matches(function, defined.keys() - FUNCTIONS.keys(), n=1, cutoff=0.75)
        hint = f" Is {near[0]} meant to be it?" if near else ""
        return "missing", Failure(function, f"The file has no function of this name.{hint}")

    def _first_wrong(
        self, function: str, cases: list[Case], *, apart: bool = True, mended: Sequence[str] = ()
    ) -> Wrong | None:
        arguments = [case.call.arguments for case in cases]
        outcomes = self.student.calls(function, arguments, apart=apart, mended=mended)
        for case, outcome in zip(cases, outcomes, strict=False):
            if found := mismatch(function, case.call, outcome):
                return Wrong(case, outcome, found)
        return None

    def _smallest(self, function: str, wrong: Wrong) -> Wrong:
        """Takes the simplest step that still fails, until there is none."""
        steps = 0
        while steps < MOST_STEPS and not wrong.outcome.get("hung"):
            cases = _cases(function, smaller(wrong.case.position), self.own)
            if not (simpler := self._first_wrong(function, cases)):
                break
            wrong = simpler
            steps += SLOW_STEP if "too long" in wrong.outcome.get("error", "") else 1
        return wrong

    def _blame(self, result: Marks) -> None:
        """A function fails only through others if it passes once ours stand in for those."""
        used = style.used_by(self.tree)
        failing = [name for name, status in result.functions.items() if status != "pass"]
        for failure in (failure for failure in result.failures if failure.call):
            function = failure.function or ""
            suspects = [name for name in failing if name in used.get(function, ())]
            if not (suspects and self._passes(function, suspects)):
                continue
            # Clear the callers first, so that what is left is the root of the trouble.
            for name in sorted(suspects, key=lambda name: -len(used.get(name, ()))):
                rest = [other for other in suspects if other != name]
                if rest and self._passes(function, rest):
                    suspects = rest
            failure.mend_first = suspects

    def _passes(self, function: str, mended: list[str]) -> bool:
        cases = suite(function, self.own)
        return not self._first_wrong(function, cases, apart=False, mended=mended)

    def _failing_examples(self) -> Iterable[Violation]:
        for examples in style.examples_of(self.tree, self.submission.source.split("\n")):
            if examples.function in self.loaded and (
                came := self.student.examples(examples.docstring)
            ):
                line = examples.line_of(came.get("example", 0))
                fault = came.get("got") or came["error"]
                yield Violation(line, f"an example of {examples.function} fails: {fault}")
