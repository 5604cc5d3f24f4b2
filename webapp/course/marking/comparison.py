"""Whether what came of a call is what had to, and the words for a failure."""

import inspect
from typing import NamedTuple

from webapp.course.marking.expectations import Call
from webapp.course.marking.runner import HELPER, Answer
from webapp.rules import battleship_functions
from webapp.rules.wording import counted

AFTERWARDS = "afterwards"


class Mismatch(NamedTuple):
    expected: str
    got: str
    why: str


def parameters(function: str) -> list[str]:
    return list(inspect.signature(getattr(battleship_functions, function)).parameters)


def pasteable(function: str, call: Call) -> str:
    if call.unread is not None:
        return f"import io; {function}(io.StringIO({call.arguments[0]!r}))"
    return f"{function}({', '.join(map(repr, call.arguments))})"


def mismatch(function: str, call: Call, outcome: Answer) -> Mismatch | None:
    """Values are compared as Python shows them, so that 1 is not True, nor a tuple a list."""
    results = [repr(result) for result in call.results]
    if "error" in outcome:
        return Mismatch(" or ".join(results), outcome["error"], call.why)
    changes = dict(outcome["changes"])
    for place in sorted({*changes, *call.changes}):
        got = changes.get(place, repr(call.arguments[place]))
        if place not in call.changes or got != repr(call.changes[place]):
            name = parameters(function)[place]
            wanted = call.changes.get(place, call.arguments[place])
            why = call.why if place in call.changes else f"It must not change {name}."
            return Mismatch(f"{name} is {wanted!r} {AFTERWARDS}", f"{name} is {got}", why)
    if outcome["result"] not in results:
        return Mismatch(" or ".join(results), outcome["result"], _why(call, outcome["result"]))
    if outcome["unread"] != call.unread:
        unread = outcome["unread"]
        left = "the file was closed" if unread is None else f"{unread!r} is left to read"
        why = "It must read two lines and no more, and leave the file open at the grid's first row."
        return Mismatch(f"{call.unread!r} is left to read", left, why)
    return _wrongly_told(call, outcome["told"])


def _why(call: Call, result: str) -> str:
    if call.results == (None,):
        return "It must change its arguments, and return None."
    if isinstance(call.results[0], bool) and result not in ("True", "False"):
        forgotten = " Does every path end in a return?" if result == "None" else ""
        return f"It must return True or False itself.{forgotten} {call.why}"
    return call.why


def _wrongly_told(call: Call, told: list[list[str]]) -> Mismatch | None:
    """The letter may be a capital by then, and a helper that was given other parameters is free."""
    got = f"{counted(len(told), 'call')} of {HELPER}"
    if call.sunk is None:
        return Mismatch(f"no call of {HELPER}", got, "No ship sinks here.") if told else None
    wanted = [repr(each) for each in call.sunk]
    if len(told) == 1:
        if len(told[0]) != len(wanted) or [each.lower() for each in told[0]] == wanted:
            return None
        got = f"{HELPER}({', '.join(told[0])})"
    why = f"This hit sinks ship {call.sunk[1]}, which must be announced once."
    return Mismatch(f"one call of {HELPER}({', '.join(wanted)})", got, why)
