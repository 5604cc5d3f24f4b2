"""Formats marks as text for a student, as a table for a class, as CSV and as JSON."""

import re
from collections.abc import Iterable, Iterator

from webapp.course.marking.comparison import AFTERWARDS, as_python, parameters
from webapp.course.marking.expectations import FUNCTIONS, Call
from webapp.course.marking.marker import Failure, Marks
from webapp.course.uploads.spreadsheet import to_csv
from webapp.support.terminal import printable
from webapp.support.wording import counted

MAX_VIOLATIONS_SHOWN = 30
SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")
STATUS_SYMBOLS = {"pass": ".", "rule": "R", "fail": "F", "error": "E", "missing": "-"}
BREAKS_A_RULE = "works but breaks a rule"
ZEROED = "{} gets no marks, because it or a helper that it calls uses break or continue."
RULE_NAMES = {
    "break": "break and continue",
    "input_output": "print, input and open",
    "imports": "imports",
    "outside_functions": "code outside functions",
    "docstrings": "docstrings",
    "examples": "examples that fail",
    "given_code": "changing the given code",
}


def _summary(result: Marks) -> str:
    if result.submission.problem:
        return "not checked"
    if result.ok:
        return "ok"
    statuses = list(result.functions.values())
    passed = f"{statuses.count('pass')} of {len(FUNCTIONS)} functions pass"
    if count := statuses.count("rule"):
        works = BREAKS_A_RULE if count == 1 else "work but break a rule"
        return f"{passed}, {count} {works} ({_rule_count(result)} in total)"
    return f"{passed}, {_rule_count(result)}" if result.violations else passed


def _rule_count(result: Marks) -> str:
    return f"{counted(len(result.violations), 'rule')} broken" if result.violations else ""


def mark_of(result: Marks) -> str:
    return f"{result.score.mark:g} of {result.score.total:g}"


def notes_on(result: Marks) -> list[str]:
    """Returns what the teacher needs to know, and the functions' columns cannot show."""
    notes = [
        f"Line {failure.line}: {failure.why}" if failure.line else failure.why
        for failure in result.failures
        if failure.function is None
    ][:1]
    named = dict.fromkeys(violation.function for violation in result.violations)
    if helpers := [name for name in named if name and name not in FUNCTIONS]:
        subject = "function {} breaks" if len(helpers) == 1 else "functions {} break"
        notes.append(f"The helper {subject.format(', '.join(helpers))} a rule.")
    return [*notes, result.submission.note] if result.submission.note else notes


def table_lines(results: list[Marks]) -> Iterator[str]:
    students = [printable(result.submission.name) for result in results]
    ids = [printable(result.submission.system_id) for result in results]
    heading = ""
    if any(ids):
        width = max(map(len, ["name", *students]))
        heading = f"{'name':{width}}  id"
        students = [f"{name:{width}}  {id_}" for name, id_ in zip(students, ids, strict=True)]
    width = max(map(len, [heading, *students]))
    # Each function's name is on a line of its own, and bars lead down to the columns.
    for number, function in enumerate(FUNCTIONS):
        left = heading if number == len(FUNCTIONS) - 1 else ""
        yield f"{left:{width}}  {'| ' * number}{function}"
    for student, result in zip(students, results, strict=True):
        symbols = " ".join(STATUS_SYMBOLS[status] for status in result.functions.values())
        remarks = ["ok" if result.ok else _rule_count(result), " ".join(notes_on(result))]
        remark = printable(". ".join(filter(None, remarks)))
        mark = f"{result.score.mark:g}/{result.score.total:g}"
        yield f"{student:{width}}  {symbols}  {mark:>9}  {remark}".rstrip()
    legend = (f"{symbol} {_explained(status)}" for status, symbol in STATUS_SYMBOLS.items())
    yield "\n" + "   ".join(legend)


def _explained(status: str) -> str:
    return f"rule ({BREAKS_A_RULE})" if status == "rule" else status


def as_csv(results: list[Marks]) -> bytes:
    rows: list[list[str | float]] = []
    for result in results:
        student, ok = result.submission, "yes" if result.ok else "no"
        rest = len(result.violations), " ".join(notes_on(result)), student.system_id
        rows.append([student.name, ok, *result.functions.values(), *rest, *result.score[:2]])
    return to_csv([("name", "ok", *FUNCTIONS, "rules", "note", "id", "mark", "total"), *rows])


def as_json(result: Marks) -> dict[str, object]:
    return {
        "name": result.submission.name,
        "ok": result.ok,
        "functions": result.functions,
        "failures": [_failure_as_json(failure) for failure in result.failures],
        "rules": [violation._asdict() for violation in result.violations],
        "id": result.submission.system_id or None,
        "note": result.submission.note or None,
        "mark": result.score.mark,
        "total": result.score.total,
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


def as_text(result: Marks) -> str:
    return _as_text(_lines(result))


def about_function(result: Marks, function: str | None) -> str:
    """Returns the part of the feedback that is about one function, or about the whole file."""
    failures = (each for each in result.failures if each.function == function)
    lines = [line for each in failures for line in _failure_lines(each, result)]
    return _as_text(
        [*lines, *([ZEROED.format(function)] if function in result.score.zeroed else [])]
    )


def about_rules(result: Marks) -> str:
    return _as_text(_rule_lines(result))


def _as_text(lines: Iterable[str]) -> str:
    return "".join(printable(line.expandtabs()) + "\n" for line in lines)


def _lines(result: Marks) -> Iterator[str]:
    yield f"{result.submission.name}: {_summary(result)}"
    yield f"Mark: {mark_of(result)}"
    if result.was_run:
        yield ""
        for function, status in result.functions.items():
            hint = f" ({BREAKS_A_RULE}; see below)" if status == "rule" else ""
            yield f"  {status:8}{function}{hint}"
    # Failures that another function causes come last.
    for failure in sorted(result.failures, key=lambda failure: bool(failure.fix_first)):
        yield ""
        yield from _failure_lines(failure, result)
    if result.violations:
        yield ""
        yield from _rule_lines(result)
    yield from map(ZEROED.format, result.score.zeroed)


def _rule_lines(result: Marks) -> Iterator[str]:
    if result.violations:
        yield "Rules of the handout that your file breaks"
    for line, message, _, name in result.violations[:MAX_VIOLATIONS_SHOWN]:
        yield f"  line {line}, in {name}: {message}" if name else f"  line {line}: {message}"
    if more := result.violations[MAX_VIOLATIONS_SHOWN:]:
        yield f"  This list does not show {len(more):,} more."
    for rule, points in result.score.deductions.items():
        yield f"Your mark is lower by {points:g}, for the rule on {RULE_NAMES[rule]}."


def _failure_lines(failure: Failure, result: Marks) -> Iterator[str]:
    source = result.submission.source.split("\n")
    yield failure.function or "A problem with the whole file"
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
            yield from ("  To see the lists after the call, run this in Python:", f"    {shown}")
    if failure.line and failure.line <= len(source):
        yield f"  line {failure.line}: {source[failure.line - 1].strip()[:200]}"
    # One sentence on each line is easier to read than a long line.
    why = failure.why
    yield from (f"  {part}" for part in (SENTENCE_END.split(why) if failure.call else [why]))


def _grid_lines(function: str, call: Call) -> Iterator[str]:
    for name, argument in zip(parameters(function), call.arguments, strict=True):
        if call.unread is not None:
            yield "    the text in the file"
            yield from (f"      {line}" for line in argument.splitlines())
        elif isinstance(argument, list) and isinstance(argument[0], list):
            yield f"    {name}"
            yield "        " + " ".join(map(str, range(len(argument))))
            yield from (f"      {number} {' '.join(row)}" for number, row in enumerate(argument))
