"""Each function's test cases. This needs no sandbox, so the starter kit can use it too."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from webapp.course.marking.expectations import FUNCTIONS, Call
from webapp.course.marking.positions import Position
from webapp.course.marking.symbols import Symbols


class Case(NamedTuple):
    position: Position
    call: Call


def cases_for(function: str, positions: Iterable[Position], symbols: Symbols) -> list[Case]:
    """Returns a case for each different list of arguments."""
    cases = {}
    for position in positions:
        if call := FUNCTIONS[function].call(position, symbols):
            cases[repr(call.arguments)] = Case(position, call)
    return list(cases.values())


@lru_cache(maxsize=5 * len(FUNCTIONS))
def suite(function: str, symbols: Symbols) -> list[Case]:
    """Returns a function's test cases, the simplest first. All students get the same cases."""
    positions = sorted(FUNCTIONS[function].positions(), key=lambda position: position.weight)
    return cases_for(function, positions, symbols)
