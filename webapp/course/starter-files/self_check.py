"""Tests your functions, and shows the smallest case in which each one is wrong.

Run it with:  python self_check.py
The cases are in self_check.json. Your work is marked with many more cases than these.
"""

import ast
import contextlib
import copy
import inspect
import io
import json
import sys
import traceback
from pathlib import Path
from typing import Any
from unittest import mock

import battleship_functions as bf
from unwritten import FUNCTION_NAMES, is_unwritten, unwritten_message

SYMBOLS = {"UNKNOWN": "-", "EMPTY": ".", "HIT": "X", "MISS": "M"}
LIMITS = {"MIN_SHIP_SIZE": 1, "MAX_SHIP_SIZE": 10, "MAX_GRID_SIZE": 10}
MAX_STEPS = 2_000_000

# A case has a function's "arguments", the right "results" and the reason "why". It also has
# the "changes" to the lists, the ship that is "sunk", and the text that is left "unread".
Case = dict[str, Any]


def call_with_limit(name: str, arguments: list[Any]) -> Any:
    """Call one of your functions, and stop it if it runs too many lines."""
    steps = 0

    def count_step(*_: Any) -> Any:
        nonlocal steps
        steps += 1
        if steps > MAX_STEPS:
            raise TimeoutError("it took too long, and may be in an endless loop")
        return count_step

    before = sys.gettrace()
    sys.settrace(count_step)  # Python now calls count_step for every line that it runs.
    try:
        # What the function prints is hidden, and it has no keyboard to wait for.
        with contextlib.redirect_stdout(io.StringIO()), mock.patch("sys.stdin", io.StringIO()):
            return getattr(bf, name)(*arguments)
    except (SystemExit, EOFError) as error:
        stopped = RuntimeError("a function must not call exit or input")
        raise stopped.with_traceback(error.__traceback__) from None
    finally:
        sys.settrace(before)


def try_case(name: str, case: Case) -> list[str]:
    """Return what was expected, what happened, and some advice. Return [] if all is right."""
    arguments = copy.deepcopy(case["arguments"])
    if name == "read_ship_data":
        arguments = [io.StringIO(arguments[0])]  # This works like an open file.
    right_results = [repr(result) for result in case["results"]]
    expected = " or ".join(right_results)
    # While the function runs, a stand-in for print_sunk_message records its calls.
    with mock.patch.object(bf, "print_sunk_message", autospec=True) as sunk_message:
        try:
            result = repr(call_with_limit(name, arguments))
        except Exception as error:
            return [expected, describe(error), case["why"]]
    problem = (
        check_file(arguments[0], case) if case["unread"] else check_lists(name, arguments, case)
    )
    if result not in right_results and (case["unread"] or not problem):
        return [expected, result, advice_on_result(result, case)]
    return problem or check_sunk_message(sunk_message.call_args_list, case)


def describe(error: Exception) -> str:
    """Return the error, with the line of your file that raised it."""
    frames = traceback.extract_tb(error.__traceback__)
    yours = [frame for frame in frames if frame.filename == bf.__file__]
    where = f"\n  line {yours[-1].lineno}: {yours[-1].line}" if yours else ""
    return f"{type(error).__name__}: {error}{where}"


def advice_on_result(result: str, case: Case) -> str:
    """Explain the right result, and add a hint if the type is wrong."""
    why = str(case["why"])
    if case["results"] == [None]:
        return "Your function changes the lists correctly, but it should return None."
    if result == "None":
        return (
            f"{why} Your function returned None. Check that it always reaches a return statement."
        )
    if isinstance(case["results"][0], bool) and result not in ["True", "False"]:
        return f"{why} The result must be a bool, not a number, a string or another type."
    return why


def check_file(game_file: io.StringIO, case: Case) -> list[str]:
    """Check that read_ship_data has left the grid unread."""
    unread = "" if game_file.closed else game_file.read()
    if unread == case["unread"]:
        return []
    advice = "The function should read only the first two lines, and should not close the file."
    return [f"{case['unread']!r} is left to read", f"{unread!r} is left to read", advice]


def check_lists(name: str, arguments: list[Any], case: Case) -> list[str]:
    """Check that the function has changed exactly what it should."""
    changes = dict(case["changes"])
    for index, parameter in enumerate(parameter_names(name)[: len(arguments)]):
        wanted = changes.get(index, case["arguments"][index])
        if repr(arguments[index]) != repr(wanted):
            keep = f"The function changed {parameter}. It should only read this list."
            expected = f"{parameter} is {wanted!r} after the call"
            got = f"{parameter} is {arguments[index]!r}"
            return [expected, got, case["why"] if index in changes else keep]
    return []


def check_sunk_message(calls: list[Any], case: Case) -> list[str]:
    """Check that print_sunk_message was called once if a ship sank, and otherwise not at all."""
    signature = inspect.signature(bf.print_sunk_message)
    given = [signature.bind(*call.args, **call.kwargs).args for call in calls]
    wanted = [tuple(case["sunk"])] if case["sunk"] else []
    if repr(given).lower() == repr(wanted):  # The letter may be a capital by now.
        return []
    expected = f"one call of print_sunk_message{wanted[0]}" if wanted else "no call"
    got = ", ".join(f"print_sunk_message{each}" for each in given) or "no call"
    advice = "Call print_sunk_message only when a ship sinks, with its size and then its letter."
    return [expected, got, advice]


def parameter_names(name: str) -> list[str]:
    """Return the names that you gave to a function's parameters."""
    return list(inspect.signature(getattr(bf, name)).parameters)


def explain_first_failure(name: str, cases: list[Case]) -> list[str]:
    """Return the lines about the first case that fails, or [] if all pass."""
    for case in cases:
        problem = try_case(name, case)
        if problem:
            call = f"{name}({', '.join(repr(each) for each in case['arguments'])})"
            if name == "read_ship_data":
                call = f"import io; {name}(io.StringIO({case['arguments'][0]!r}))"
            expected, got, advice = problem
            ending = [f"expected: {expected}", f"got:      {got}"]
            return [
                call,
                *draw_grids(name, case),
                *ending,
                *advice.replace(". ", ".\n").split("\n"),
            ]
    return []


def draw_grids(name: str, case: Case) -> list[str]:
    """Return a picture of each grid among the arguments."""
    lines = []
    for index, parameter in enumerate(parameter_names(name)[: len(case["arguments"])]):
        grid = case["arguments"][index]
        if isinstance(grid, list) and isinstance(grid[0], list):
            lines += [f"  {parameter}", "      " + " ".join(str(col) for col in range(len(grid)))]
            lines += [f"    {number} {' '.join(row)}" for number, row in enumerate(grid)]
    return lines


def failing_helpers(name: str, failing: list[str]) -> list[str]:
    """Return the failing functions that this function calls."""
    if is_unwritten(name):
        return []
    code = ast.parse(inspect.getsource(bf))
    definitions = [part for part in code.body if getattr(part, "name", "") == name]
    used = [getattr(part, "id", "") for each in definitions for part in ast.walk(each)]
    return [other for other in failing if other != name and other in used]


def first_to_fix(name: str, failing: list[str]) -> list[str]:
    """Follow this function's calls down to the failing functions that call no other."""
    found = []
    others = [other for other in failing if other != name]
    for helper in failing_helpers(name, failing):
        found += first_to_fix(helper, others) or [helper]
    return sorted(set(found))


def find_break_and_continue() -> list[str]:
    """Return a warning for each break and continue in your file."""
    return [
        f"Line {part.lineno} has break or continue. That function would get no marks."
        for part in ast.walk(ast.parse(inspect.getsource(bf)))
        if isinstance(part, (ast.Break, ast.Continue))
    ]


def main() -> int:
    """Test all ten functions. Return 0 if all pass, and 1 if not."""
    for constant, value in {**SYMBOLS, **LIMITS}.items():
        if getattr(bf, constant, None) != value:
            print(f"{constant} must be {value!r}. Do not change the given constants.")
            return 1
    if not hasattr(bf, "print_sunk_message"):
        print("print_sunk_message is missing. Copy it again from the file that you were given.")
        return 1
    cases = json.loads(Path(__file__).with_name("self_check.json").read_text(encoding="utf-8"))
    failing = [name for name in FUNCTION_NAMES if is_unwritten(name)]
    reports = {}
    for name in FUNCTION_NAMES:
        if name in failing:
            print(unwritten_message(name))
        else:
            reports[name] = explain_first_failure(name, cases[name])
            print(f"{name} {'fails' if reports[name] else 'passes'}.")
    failing += [name for name in reports if reports[name]]
    for name, lines in reports.items():
        if lines:
            print(f"\n{name}")
            for other in first_to_fix(name, failing):
                print(f"  Fix {other} first. This function calls it.")
            print("\n".join(f"  {line}" for line in lines))
    warnings = find_break_and_continue()
    print("", *warnings, sep="\n")
    print("Check the other rules in README.md yourself. This program does not.")
    print(f"{len(FUNCTION_NAMES) - len(failing)} of {len(FUNCTION_NAMES)} functions pass.")
    return 1 if failing or warnings else 0


if __name__ == "__main__":
    sys.exit(main())
