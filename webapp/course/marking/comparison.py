"""Compares a student's result with the expected one."""

import inspect
from typing import NamedTuple

from webapp.course.marking.expectations import Call
from webapp.course.marking.sandbox.guest import SUNK_FUNCTION
from webapp.course.marking.sandbox.host import Answer
from webapp.rules import battleship_functions
from webapp.support.wording import counted

AFTERWARDS = "after the call"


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
    if outcome.error:
        return Mismatch(" or ".join(results), outcome.error, call.why)
    changes = outcome.changes
    for index in range(len(call.arguments)):
        if index not in changes and index not in call.changes:
            continue
        got = changes.get(index, repr(call.arguments[index]))
        if index not in call.changes or got != repr(call.changes[index]):
            name = parameters(function)[index]
            wanted = call.changes.get(index, call.arguments[index])
            keep = f"The function changed {name}. It should only read this list."
            why = call.why if index in call.changes else keep
            return Mismatch(f"{name} is {wanted!r} {AFTERWARDS}", f"{name} is {got}", why)
    if outcome.result not in results:
        return Mismatch(" or ".join(results), outcome.result, _why(call, outcome.result))
    if outcome.unread != call.unread:
        unread = outcome.unread
        left = "the file was closed" if unread is None else f"{unread!r} is left to read"
        why = (
            "The function should read only the first two lines, and should not close the file. "
            "The game reads the grid from the same file later."
        )
        return Mismatch(f"{call.unread!r} is left to read", left, why)
    return _compare_sunk_messages(call, outcome.sunk_messages)


def _why(call: Call, result: str) -> str:
    if call.results == (None,):
        return "Your function changes the lists correctly, but it should return None."
    if isinstance(call.results[0], bool) and result not in ("True", "False"):
        if result == "None":
            hint = "Your function returned None. Check that it always reaches a return statement."
            return f"{call.why} {hint}"
        return f"{call.why} The result must be a bool, not a number, a string or another type."
    return call.why


def _compare_sunk_messages(call: Call, calls: list[list[str]]) -> Mismatch | None:
    """Checks the calls of print_sunk_message. Its arguments count only if it still takes two."""
    got = f"{counted(len(calls), 'call')} of {SUNK_FUNCTION}"
    if call.sunk is None:
        why = (
            "The ship still has a cell that is not hit, which means that it is not sunk. "
            f"So the function should not call {SUNK_FUNCTION}."
        )
        return Mismatch(f"no call of {SUNK_FUNCTION}", got, why) if calls else None
    wanted = [repr(each) for each in call.sunk]
    if len(calls) == 1:  # The ship's letter may be a capital by now.
        if len(calls[0]) != len(wanted) or [each.lower() for each in calls[0]] == wanted:
            return None
        got = f"{SUNK_FUNCTION}({', '.join(calls[0])})"
    why = (
        f"This shot sinks ship {call.sunk[1]!r}. So the function should call {SUNK_FUNCTION} "
        "once, with the ship's size first and its letter second."
    )
    return Mismatch(f"one call of {SUNK_FUNCTION}({', '.join(wanted)})", got, why)
