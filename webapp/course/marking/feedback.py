"""Formats marks as text for a student, as a table for a class, as CSV and as JSON."""

import re
from collections.abc import Iterator
from pathlib import Path

from webapp.course.marking.comparison import AFTERWARDS, as_python, parameters
from webapp.course.marking.expectations import FUNCTIONS, Call
from webapp.course.marking.marker import Failure, Marks
from webapp.course.uploads.spreadsheet import to_csv
from webapp.rules.wording import counted
from webapp.support.output_files import write_file
from webapp.support.terminal import printable

MAX_VIOLATIONS_SHOWN = 30
STATUS_SYMBOLS = {"pass": ".", "fail": "F", "error": "E", "missing": "-"}


def _summary(result: Marks) -> str:
    if result.submission.problem:
        return "not checked"
    passed = list(result.functions.values()).count("pass")
    rules = f", {counted(len(result.violations), 'rule')} broken" if result.violations else ""
    return "ok" if result.ok else f"{passed} of {len(FUNCTIONS)} functions pass{rules}"


def _note(result: Marks) -> str:
    """Returns the first failure that concerns the whole file, or an empty string."""
    for failure in result.failures:
        if failure.function is None:
            return f"Line {failure.line}: {failure.why}" if failure.line else failure.why
    return ""


def table_lines(results: list[Marks]) -> Iterator[str]:
    names = [printable(result.submission.name) for result in results]
    width = max(map(len, names))
    # Each function's name is on a line of its own, and bars lead down to the columns.
    for number, function in enumerate(FUNCTIONS):
        yield f"{'':{width}}  {'| ' * number}{function}"
    for name, result in zip(names, results, strict=True):
        symbols = " ".join(STATUS_SYMBOLS[status] for status in result.functions.values())
        rules = f"{counted(len(result.violations), 'rule')} broken" if result.violations else ""
        remark = "ok" if result.ok else printable(_note(result)) or rules
        yield f"{name:{width}}  {symbols}  {remark}".rstrip()
    yield "\n" + "   ".join(f"{symbol} {status}" for status, symbol in STATUS_SYMBOLS.items())


def as_csv(results: list[Marks]) -> bytes:
    rows: list[list[str | int]] = []
    for result in results:
        name, ok = result.submission.name, "yes" if result.ok else "no"
        rows.append([name, ok, *result.functions.values(), len(result.violations), _note(result)])
    return to_csv([("name", "ok", *FUNCTIONS, "rules", "note"), *rows])


def as_json(result: Marks) -> dict[str, object]:
    return {
        "name": result.submission.name,
        "ok": result.ok,
        "functions": result.functions,
        "failures": [_failure_as_json(failure) for failure in result.failures],
        "rules": [violation._asdict() for violation in result.violations],
    }


def _failure_as_json(failure: Failure) -> dict[str, object]:
    return {
        "function": failure.function,
        "call": as_python(failure.function or "", failure.call) if failure.call else None,
        "expected": failure.expected,
        "got": failure.got,
        "why": failure.why,
        "line": failure.line,
        "mend_first": failure.fix_first,
    }


def write_files(folder: Path, results: list[Marks]) -> None:
    """Writes a text file for each student. File names are unique even where case is ignored."""
    taken = set()
    for result in results:
        stem = re.sub(r"[^\w ,.@-]+", "_", result.submission.name).strip("._ ")[:60] or "student"
        name, number = stem, 1
        while name.lower() in taken:
            number += 1
            name = f"{stem} ({number})"
        taken.add(name.lower())
        write_file(folder / f"{name}.txt", as_text(result).encode())


def as_text(result: Marks) -> str:
    return "".join(printable(line.expandtabs()) + "\n" for line in _lines(result))


def _lines(result: Marks) -> Iterator[str]:
    yield f"{result.submission.name}: {_summary(result)}"
    if any(failure.function for failure in result.failures) or not result.failures:
        yield ""
        yield from (f"  {status:8}{function}" for function, status in result.functions.items())
    # Failures that another function causes come last.
    for failure in sorted(result.failures, key=lambda failure: bool(failure.fix_first)):
        yield ""
        yield from _failure_lines(failure, result.submission.source.split("\n"))
    if result.violations:
        yield from ("", "The handout's rules")
        for line, message in result.violations[:MAX_VIOLATIONS_SHOWN]:
            yield f"  line {line}: {message}"
        if more := result.violations[MAX_VIOLATIONS_SHOWN:]:
            yield f"  and {len(more):,} more"


def _failure_lines(failure: Failure, source: list[str]) -> Iterator[str]:
    yield failure.function or "The file"
    if causes := failure.fix_first:
        pronoun = "it" if len(causes) == 1 else "them"
        yield f"  Fix {' and '.join(causes)} first. This function calls {pronoun}."
    if failure.function and failure.call:
        yield f"  {as_python(failure.function, failure.call)}"
        yield from _grid_lines(failure.function, failure.call)
        yield f"  expected: {failure.expected}"
        yield f"  got:      {failure.got}"
        if (failure.expected or "").endswith(AFTERWARDS):
            shown = f"args = {failure.call.arguments}; {failure.function}(*args); print(args)"
            yield f"  to see that: {shown}"
    if failure.line and failure.line <= len(source):
        yield f"  line {failure.line}: {source[failure.line - 1].strip()[:200]}"
    yield f"  {failure.why}"


def _grid_lines(function: str, call: Call) -> Iterator[str]:
    for name, argument in zip(parameters(function), call.arguments, strict=True):
        if call.unread is not None:
            yield from (f"      {line}" for line in argument.splitlines())
        elif isinstance(argument, list) and isinstance(argument[0], list):
            yield f"    {name}"
            yield "        " + " ".join(map(str, range(len(argument))))
            yield from (f"      {number} {' '.join(row)}" for number, row in enumerate(argument))
