"""Checks that your functions take the right parameters, and return the right types.

Run it with:  python a2_type_checker.py
It does not check that the answers are right. self_check.py does that.
"""

import inspect
import io
import sys
from typing import Any

import battleship_functions as bf
from self_check import call_with_limit
from unwritten import is_unwritten, unwritten_message


def grid() -> list[list[str]]:
    """Return a small fleet grid."""
    return [["c", "c"], [bf.EMPTY, bf.EMPTY]]


# For each function: arguments of the right types, and the type that it must return.
CALLS: dict[str, tuple[list[Any], str]] = {
    "read_ship_data": ([io.StringIO("c\n2\ncc\n..\n")], "list[list[str], list[int]]"),
    "has_ship": ([grid(), 0, 0, "c", 2], "bool"),
    "validate_character_count": ([grid(), ["c"], [2]], "bool"),
    "validate_ship_positions": ([grid(), ["c"], [2]], "bool"),
    "validate_fleet_grid": ([grid(), ["c"], [2]], "bool"),
    "valid_cell": ([0, 1, 2], "bool"),
    "is_not_given_char": ([0, 1, grid(), "c"], "bool"),
    "update_fleet_grid": ([0, 1, grid(), ["c"], [2], [0]], "None"),
    "update_target_grid": ([1, 1, [[bf.UNKNOWN] * 2, [bf.UNKNOWN] * 2], grid()], "None"),
    "is_win": ([[2], [1]], "bool"),
}


def type_of(value: Any) -> str:
    """Return the name of the value's type. For a list, include the types of its items."""
    if isinstance(value, list):
        item_types = dict.fromkeys(type_of(item) for item in value)
        return f"list[{', '.join(item_types)}]"
    return "None" if value is None else type(value).__name__


def find_problem(name: str, arguments: list[Any], wanted: str) -> str:
    """Call one function. Return what is wrong with its types, or "" if they are right."""
    if is_unwritten(name):
        return unwritten_message(name)
    function = getattr(bf, name)
    given = ", ".join(type_of(argument) for argument in arguments)
    if len(inspect.signature(function).parameters) != len(arguments):
        return f"{name} must have these parameters, in this order: {given}"
    try:
        got = type_of(call_with_limit(name, arguments))
    except Exception as error:
        return f"{name} was given ({given}), and raised {type(error).__name__}: {error}"
    if got != wanted:
        return f"{name} must return {wanted}, but it returned {got}."
    return ""


def main() -> int:
    """Check all ten functions. Return 0 if all are right, and 1 if not."""
    right = 0
    for name, (arguments, wanted) in CALLS.items():
        problem = find_problem(name, arguments, wanted)
        print(problem or f"{name} has the right types.")
        if not problem:
            right += 1
    print(f"\n{right} of {len(CALLS)} functions have the right types.")
    return 0 if right == len(CALLS) else 1


if __name__ == "__main__":
    sys.exit(main())
