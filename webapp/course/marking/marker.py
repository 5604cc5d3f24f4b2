"""Marks submissions: finds each function's smallest failing call, and the function to blame."""

import ast
import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import partial
from threading import Lock
from typing import NamedTuple

from tqdm.contrib.concurrent import thread_map

from webapp.course.marking import style
from webapp.course.marking.blame import Blame
from webapp.course.marking.comparison import Mismatch, compare
from webapp.course.marking.expectations import FUNCTIONS, Call
from webapp.course.marking.given_code import changes
from webapp.course.marking.positions import smaller
from webapp.course.marking.sandbox.guest import CONSTANTS, FILE, TOO_LONG
from webapp.course.marking.sandbox.host import Answer, compiled_sandbox
from webapp.course.marking.scheme import DEFAULT_SCHEME, Scheme, Score
from webapp.course.marking.student import Student
from webapp.course.marking.style import Rule, Violation
from webapp.course.marking.suites import Case, cases_for, suite
from webapp.course.marking.symbols import DEFAULT_SYMBOLS, Symbols
from webapp.course.uploads.submissions import Submission

MAX_JOBS = 8  # One Python process compares all the results, so more jobs would only wait for it.
FIRST_CASES = 30  # Most mistakes show in the simplest cases, which saves running the others.
BLAME_CASES = 100  # Another function is blamed only if it explains every failure in this many.
MAX_SHRINK_STEPS = 60
SLOW_STEP = 15  # A call that runs out of time counts as this many shrinking steps.
ONLY_AFTER_OTHERS = "It is wrong only after other calls, so it keeps something between calls."

_parsing = Lock()  # Neither `ast.parse` nor `catch_warnings` is thread-safe.


@dataclass
class Failure:
    function: str | None  # None for the file as a whole.
    why: str
    call: Call | None = None
    expected: str | None = None
    got: str | None = None
    line: int | None = None
    fix_first: list[str] = field(default_factory=list)  # The functions that cause this failure.


@dataclass
class Marks:
    submission: Submission
    functions: dict[str, str]  # Each function's status: pass, rule, fail, error or missing.
    failures: list[Failure]
    violations: list[Violation]
    score: Score

    @property
    def ok(self) -> bool:
        return not (self.failures or self.violations)

    @property
    def was_run(self) -> bool:
        works = {"pass", "rule"} & set(self.functions.values())
        return bool(works) or any(failure.function for failure in self.failures)


class FailedCase(NamedTuple):
    case: Case
    outcome: Answer
    mismatch: Mismatch


def mark_all(
    submissions: list[Submission], jobs: int | None, scheme: Scheme = DEFAULT_SCHEME
) -> list[Marks]:
    """Marks several submissions at once, and shows a progress bar on a terminal."""
    jobs = jobs or min(os.cpu_count() or 1, MAX_JOBS)
    quiet = True if len(submissions) == 1 else None  # With None, tqdm looks for a terminal.
    if not all(submission.problem for submission in submissions):
        compiled_sandbox()  # This builds it once, before the threads need it.
    mark_one = partial(mark, scheme=scheme)
    return list(thread_map(mark_one, submissions, max_workers=jobs, unit="student", disable=quiet))


def mark(submission: Submission, scheme: Scheme = DEFAULT_SCHEME) -> Marks:
    def unchecked(status: str, why: str, line: int | None = None) -> Marks:
        statuses, failure = dict.fromkeys(FUNCTIONS, status), Failure(None, why, line=line)
        return Marks(submission, statuses, [failure], [], scheme.score([], [], {}))

    if submission.problem:
        return unchecked("missing", submission.problem)
    try:
        functions = style.functions_of(_parse(submission.source))
        # A function that ends with `raise` is the starter's, and is not written yet.
        defined = [each.name for each in functions if not isinstance(each.body[-1], ast.Raise)]
        source = scheme.with_usual_names(submission.source, defined)
        tree = _parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        why = f"Python cannot read the file. {type(error).__name__}: {getattr(error, 'msg', error)}"
        return unchecked("error", why, getattr(error, "lineno", None))
    return Marker(source, tree).result(submission, scheme)


def _parse(source: str) -> ast.Module:
    with _parsing, warnings.catch_warnings(action="ignore"):
        compile(source, FILE, "exec")
        return ast.parse(source)


class Marker:
    def __init__(self, source: str, tree: ast.Module) -> None:
        self.source, self.tree = source, tree
        self.student = Student(source, len(tree.body))
        self.loaded = self.student.contents.functions
        constants = DEFAULT_SYMBOLS | self.student.contents.constants
        self.symbols = Symbols(tuple(constants[name] for name in CONSTANTS))

    def result(self, submission: Submission, scheme: Scheme) -> Marks:
        statuses, failures, uses = {}, self._load_failures(), style.used_by(self.tree)
        for function in FUNCTIONS:
            statuses[function], failure = self._check(function)
            failures += [failure] if failure else []
        works = [name for name, status in statuses.items() if status == "pass"]
        self._blame(failures, [name for name in FUNCTIONS if name not in works], uses)
        violations = [*style.violations(self.tree), *changes(self.tree, scheme.given)]
        violations = sorted([*violations, *self._failing_examples()], key=lambda each: each[:2])
        score = scheme.score(works, violations, uses)
        breaking = {violation.function for violation in violations}.union(score.zeroed)
        statuses |= {name: "rule" for name in works if name in breaking}
        return Marks(submission, statuses, failures, violations, score)

    def _load_failures(self) -> list[Failure]:
        """Returns each different error from importing the file, with the first line that has it."""
        failures: dict[str, Failure] = {}
        for number, answer in sorted(self.student.bad_statements.items()):
            why = f"The file cannot be imported: {answer.error}"
            line = answer.line or self.tree.body[number].lineno
            failures.setdefault(why, Failure(None, why, line=line))
        return list(failures.values())

    def _check(self, function: str) -> tuple[str, Failure | None]:
        if function not in self.loaded:
            return self._explain_missing(function)
        if not (failed := self._run_suite(function)):
            return "pass", None
        if failed.outcome.stopped or self._run(function, [failed.case], fresh=True):
            failed = self._shrink(function, failed)
        else:
            failed = failed._replace(mismatch=failed.mismatch._replace(why=ONLY_AFTER_OTHERS))
        case, outcome, (expected, got, why) = failed
        failure = Failure(function, why, case.call, expected, got, outcome.line)
        return "error" if outcome.error else "fail", failure

    def _explain_missing(self, function: str) -> tuple[str, Failure]:
        nodes = [node for node in ast.walk(self.tree) if isinstance(node, ast.FunctionDef)]
        defined = {node.name: node for node in nodes}
        if node := defined.get(function):
            if node not in self.tree.body:
                why = "Its def is indented, so it is inside something else."
                return "missing", Failure(function, why, line=node.lineno)
            failed = self.student.bad_statements.get(self.tree.body.index(node))
            why = f"Its def fails: {failed.error}" if failed else "Its name is used again later."
            return "error", Failure(function, why, line=node.lineno)
        near = get_close_matches(function, defined.keys() - FUNCTIONS.keys(), n=1, cutoff=0.75)
        hint = f" Should {near[0]} be named {function}?" if near else ""
        return "missing", Failure(function, f"The file has no function of this name.{hint}")

    def _run_suite(self, function: str) -> FailedCase | None:
        cases = suite(function, self.symbols)
        failed = self._run(function, cases[:FIRST_CASES])
        return failed or self._run(function, cases)

    def _run(self, function: str, cases: list[Case], *, fresh: bool = False) -> FailedCase | None:
        return next(self._failures(function, cases, fresh=fresh), None)

    def _failures(
        self, function: str, cases: list[Case], *, fresh: bool = False
    ) -> Iterator[FailedCase]:
        """Yields the cases that fail. With `fresh`, each case gets a new module."""
        arguments = [case.call.arguments for case in cases]
        outcomes = self.student.calls(function, arguments, fresh=fresh) if cases else []
        for case, outcome in zip(cases, outcomes, strict=False):
            if found := compare(function, case.call, outcome):
                yield FailedCase(case, outcome, found)

    def _shrink(self, function: str, failed: FailedCase) -> FailedCase:
        """Simplifies a failing case step by step, until no simpler case fails."""
        steps = 0
        while steps < MAX_SHRINK_STEPS and not failed.outcome.stopped:
            cases = cases_for(function, smaller(failed.case.position), self.symbols)
            if not (simpler := self._run(function, cases, fresh=True)):
                break
            failed = simpler
            steps += SLOW_STEP if failed.outcome.error == TOO_LONG else 1
        return failed

    def _blame(
        self, failures: list[Failure], failing: list[str], used: dict[str, set[str]]
    ) -> None:
        """Sets `fix_first` for each function whose failures other functions explain."""
        blame = Blame(self.student, self.symbols)
        for failure in failures:
            suspects = [name for name in failing if name in used.get(failure.function or "", ())]
            if not (failure.function and failure.call and suspects):
                continue
            cases = suite(failure.function, self.symbols)[:BLAME_CASES]
            others = self._failures(failure.function, cases)
            calls = [failure.call, *(each.case.call for each in others)]
            wrong = blame.culprits(failure.function, calls, suspects)
            # A function that calls another wrong function is not the root cause.
            roots = [name for name in wrong if used.get(name, set()).isdisjoint(wrong)]
            failure.fix_first = roots or wrong

    def _failing_examples(self) -> Iterable[Violation]:
        lines = self.source.split("\n")
        for function in style.functions_of(self.tree):
            examples = function.name in self.loaded and style.examples_of(function)
            if examples and (answer := self.student.ask(do="examples", docstring=examples)).error:
                line = style.example_line(function, lines, answer.example)
                message = f"An example in the docstring fails: {answer.error}"
                yield Violation(line, message, Rule.EXAMPLES, function.name)
