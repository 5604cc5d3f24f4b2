"""A result as text for the student, as JSON, and as a row of the class's table."""

from collections.abc import Iterator

from webapp.course.marking.comparison import AFTERWARDS, parameters, pasteable
from webapp.course.marking.expectations import FUNCTIONS, Call
from webapp.course.marking.marker import Failure, Marks
from webapp.rules.wording import counted

MOST_RULES_SHOWN = 30
COLUMNS = ("name", "ok", *FUNCTIONS, "rules", "note")


def summary(result: Marks) -> str:
    if result.submission.problem:
        return "not checked"
    passed = list(result.functions.values()).count("pass")
    rules = f", {counted(len(result.rules), 'rule')} broken" if result.rules else ""
    return "ok" if result.ok else f"{passed} of {len(FUNCTIONS)} functions pass{rules}"


def note(result: Marks) -> str:
    """What is wrong with the file as a whole."""
    for failure in result.failures:
        if failure.function is None:
            return f"Line {failure.line}: {failure.why}" if failure.line else failure.why
    return ""


def as_row(result: Marks) -> list[str | int]:
    ok = "yes" if result.ok else "no"
    return [result.submission.name, ok, *result.functions.values(), len(result.rules), note(result)]


def as_json(result: Marks) -> dict[str, object]:
    return {
        "name": result.submission.name,
        "ok": result.ok,
        "functions": result.functions,
        "failures": [_failure_as_json(failure) for failure in result.failures],
        "rules": [rule._asdict() for rule in result.rules],
    }


def _failure_as_json(failure: Failure) -> dict[str, object]:
    return {
        "function": failure.function,
        "call": pasteable(failure.function or "", failure.call) if failure.call else None,
        "expected": failure.expected,
        "got": failure.got,
        "why": failure.why,
        "line": failure.line,
        "mend_first": failure.mend_first,
    }


def as_lines(result: Marks) -> Iterator[str]:
    yield f"{result.submission.name}: {summary(result)}"
    if any(failure.function for failure in result.failures) or not result.failures:
        yield ""
        yield from (f"  {status:8}{function}" for function, status in result.functions.items())
    # Those that only follow from another's fault come last.
    for failure in sorted(result.failures, key=lambda failure: bool(failure.mend_first)):
        yield ""
        yield from _explained(failure, result.submission.source.split("\n"))
    if result.rules:
        yield from ("", "The handout's rules")
        yield from (f"  line {line}: {text}" for line, text in result.rules[:MOST_RULES_SHOWN])
        if more := result.rules[MOST_RULES_SHOWN:]:
            yield f"  and {len(more):,} more"


def _explained(failure: Failure, source: list[str]) -> Iterator[str]:
    yield failure.function or "The file"
    if others := " and ".join(failure.mend_first):
        yield f"  Mend {others} first. It fails only through that."
    if failure.function and failure.call:
        yield f"  {pasteable(failure.function, failure.call)}"
        yield from _drawn(failure.function, failure.call)
        yield f"  expected: {failure.expected}"
        yield f"  got:      {failure.got}"
        if (failure.expected or "").endswith(AFTERWARDS):
            shown = f"args = {failure.call.arguments}; {failure.function}(*args); print(args)"
            yield f"  to see that: {shown}"
    if failure.line and failure.line <= len(source):
        yield f"  line {failure.line}: {source[failure.line - 1].strip()[:200]}"
    yield f"  {failure.why}"


def _drawn(function: str, call: Call) -> Iterator[str]:
    for name, argument in zip(parameters(function), call.arguments, strict=True):
        if call.unread is not None:
            yield from (f"      {line}" for line in argument.splitlines())
        elif isinstance(argument, list) and isinstance(argument[0], list):
            yield f"    {name}"
            yield "        " + " ".join(map(str, range(len(argument))))
            yield from (f"      {number} {' '.join(row)}" for number, row in enumerate(argument))
