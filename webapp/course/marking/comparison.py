"""Compares a student's result with the expected one."""

import inspect
from typing import NamedTuple

from webapp.course.marking.expectations import Call
from webapp.course.marking.runner import SUNK_FUNCTION, Answer
from webapp.rules import battleship_functions
from webapp.rules.wording import counted

AFTERWARDS = "afterwards"


class Mismatch(NamedTuple):
    expected: str
    got: str
    why: str


def parameters(function: str) -> list[str]:
    return list(inspect.signature(getattr(battleship_functions, function)).parameters)


def as_python(function: str, call: Call) -> str:
    if call.unread is not None:
        return f"import io; {function}(io.StringIO({call.arguments[0]!r}))"
    return f"{function}({', '.join(map(repr, call.arguments))})"


def compare(function: str, call: Call, outcome: Answer) -> Mismatch | None:
    """Returns the first difference. Values are compared by `repr`, so 1 does not equal True."""
    results = [repr(result) for result in call.results]
    if "error" in outcome:
        return Mismatch(" or ".join(results), outcome["error"], call.why)
    changes = dict(outcome["changes"])
    for index in sorted({*changes, *call.changes}):
        got = changes.get(index, repr(call.arguments[index]))
        if index not in call.changes or got != repr(call.changes[index]):
            name = parameters(function)[index]
            wanted = call.changes.get(index, call.arguments[index])
            why = call.why if index in call.changes else f"It must not change {name}."
            return Mismatch(f"{name} is {wanted!r} {AFTERWARDS}", f"{name} is {got}", why)
    if outcome["result"] not in results:
        return Mismatch(" or ".join(results), outcome["result"], _why(call, outcome["result"]))
    if outcome["unread"] != call.unread:
        unread = outcome["unread"]
        left = "the file was closed" if unread is None else f"{unread!r} is left to read"
        why = "It must read two lines and no more, and leave the file open at the grid's first row."
        return Mismatch(f"{call.unread!r} is left to read", left, why)
    return _compare_sunk_messages(call, outcome["sunk_messages"])


def _why(call: Call, result: str) -> str:
    if call.results == (None,):
        return "It must change its arguments, and return None."
    if isinstance(call.results[0], bool) and result not in ("True", "False"):
        forgotten = " Does every path end in a return?" if result == "None" else ""
        return f"It must return True or False itself.{forgotten} {call.why}"
    return call.why


def _compare_sunk_messages(call: Call, calls: list[list[str]]) -> Mismatch | None:
    """Checks the calls of print_sunk_message. Its arguments count only if it still takes two."""
    got = f"{counted(len(calls), 'call')} of {SUNK_FUNCTION}"
    if call.sunk is None:
        return (
            Mismatch(f"no call of {SUNK_FUNCTION}", got, "No ship sinks here.") if calls else None
        )
    wanted = [repr(each) for each in call.sunk]
    if len(calls) == 1:  # The ship's letter may be a capital by now.
        if len(calls[0]) != len(wanted) or [each.lower() for each in calls[0]] == wanted:
            return None
        got = f"{SUNK_FUNCTION}({', '.join(calls[0])})"
    why = f"This hit sinks ship {call.sunk[1]}, which must be announced once."
    return Mismatch(f"one call of {SUNK_FUNCTION}({', '.join(wanted)})", got, why)
