"""Runs inside the sandbox, on Python 3.14. It loads a submission, makes calls and reports on them.

Nothing here protects the marker, because a student's code can change all of it. WebAssembly does
that. The limits here only give better messages, with the student's own line.
"""

import __future__

import ast
import builtins
import doctest
import inspect
import io
import json
import linecache
import os
import site
import sys
import traceback
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.machinery import BuiltinImporter, FrozenImporter
from types import CodeType, ModuleType
from typing import Any, ClassVar, NoReturn

FILE = "battleship_functions.py"
SUNK_FUNCTION = "print_sunk_message"
CONSTANTS = ("EMPTY", "UNKNOWN", "HIT", "MISS")
MAX_LOOP_TURNS = 500_000
MAX_PRINTED = 100_000
MAX_SHOWN = 1000
TOO_LONG = "it took too long, and may be in an endless loop"
# The sandbox has no files, so a module must be imported while the sandbox is built. The handout
# forbids most of these, but a student who imports one still gets their functions checked.
MODULES = (
    "annotationlib bisect collections copy csv dataclasses datetime enum functools heapq itertools "
    "math operator os pathlib pprint random re statistics string tempfile textwrap time typing "
    "unicodedata unittest"
)

Answer = dict[str, Any]
monitoring: Any = getattr(sys, "monitoring", None)  # The marker's own Python may be too old for it.


class Stopped(KeyboardInterrupt):
    """Stops the student's code. Only a bare `except` can catch this, so the stop is recorded."""

    first: ClassVar[Answer | None] = None

    def __init__(self, reason: str) -> None:
        frames = traceback.walk_stack(sys._getframe())
        line = next((line for frame, line in frames if frame.f_code.co_filename == FILE), None)
        Stopped.first = Stopped.first or {"error": reason, "line": line}


class LimitedOutput(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() + len(text) > MAX_PRINTED:
            raise Stopped(f"it printed more than {MAX_PRINTED:,} characters")
        return super().write(text)


class IgnoringTrailingSpaces(doctest.OutputChecker):
    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        want, got = ("\n".join(map(str.rstrip, text.split("\n"))) for text in (want, got))
        return super().check_output(want, got, optionflags)


loop_turns = 0


def count_loop_turn(code: CodeType, source: int, target: int) -> object:
    global loop_turns  # noqa: PLW0603 (this runs at every turn of every loop, so it must be quick)
    if target > source or code.co_filename != FILE:  # Only a jump backwards repeats a loop.
        return monitoring.DISABLE
    loop_turns += 1
    if loop_turns > MAX_LOOP_TURNS:
        raise Stopped(TOO_LONG)
    return None


def guarded(action: Callable[[], Answer]) -> Answer:
    """Runs an action with limits on loops and output, and turns any exception into an answer."""
    global loop_turns
    loop_turns, Stopped.first = 0, None
    sys.stdout = sys.stderr = LimitedOutput()
    try:
        answer = action()
    except BaseException as error:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == FILE]
        answer = {"error": describe(error), "line": lines[-1] if lines else None}
    return Stopped.first or answer


def describe(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "it tried to end the program"
    if isinstance(error, EOFError):
        return "it waited for input, and there is none"
    return f"{type(error).__name__}: {error}".removesuffix(": ")[:MAX_SHOWN]


class WitWorld:
    """componentize-py calls the class of this name. Each request names one of its methods."""

    statements: ClassVar[list[CodeType]] = []
    loaded: ClassVar[list[CodeType]] = []  # The statements that ran without an error.
    names: ClassVar[dict[str, Any]] = {}

    def ask(self, request: str) -> str:
        arguments = json.loads(request)
        return json.dumps(getattr(self, arguments.pop("do"))(**arguments))

    def read(self, source: str) -> list[Answer]:
        """Compiles each top-level statement alone, so that the functions load even if one fails."""
        flags = compile(source, FILE, "exec").co_flags & __future__.annotations.compiler_flag
        for statement in ast.parse(source).body:
            self.statements.append(compile(ast.Module([statement], []), FILE, "exec", flags))
        WitWorld.names = self._new_module()
        return [{}]

    def run_statement(self, number: int) -> list[Answer]:
        def run() -> Answer:
            before = dict(self.names)
            run_in(self.names, self.statements[number])
            for name, value in list(self.names.items()):
                if inspect.isfunction(value) and before.get(name) is not value:
                    # Before Python 3.14, a def fails if its annotations use an unknown name.
                    del self.names[name]
                    inspect.signature(value)
                    self.names[name] = value
            return {}

        answer = guarded(run)
        if "error" not in answer:
            self.loaded.append(self.statements[number])
        return [answer]

    def contents(self) -> list[Answer]:
        names = self.names
        constants = {name: names[name] for name in CONSTANTS if isinstance(names.get(name), str)}
        return [{"constants": constants, "functions": [n for n in names if callable(names[n])]}]

    def _new_module(self) -> dict[str, Any]:
        module = sys.modules["battleship_functions"] = ModuleType("battleship_functions")
        module.__file__ = FILE
        for statement in self.loaded:
            run_in(vars(module), statement)
        return vars(module)

    def calls(self, function: str, cases: list[Any], fresh: bool) -> list[Answer]:
        """Calls one function for each case, and stops after the first error.

        With `fresh`, the module is loaded again for each call.
        """
        names: dict[str, Any] = {}

        def call(arguments: list[Any]) -> Answer:
            nonlocal names
            if fresh or not names:
                names = self._new_module()
            return call_once(names, function, arguments)

        answers = []
        for arguments in cases:
            answers.append(guarded(partial(call, arguments)))
            if "error" in answers[-1]:
                break
        return answers

    def inner_calls(self, function: str, arguments: list[Any], inner: str) -> list[Answer]:
        """Calls `function`, and reports the arguments that it gives to the function `inner`."""
        seen: list[str] = []

        def call() -> Answer:
            names = self._new_module()
            original = names[inner]

            def spy(*given: object, **named: object) -> object:
                bound = inspect.signature(original).bind(*given, **named)
                seen.append(json.dumps(bound.args, default=repr))
                return original(*given, **named)

            names[inner] = spy
            return call_once(names, function, arguments)

        guarded(call)
        return [{"inner_calls": list(map(json.loads, dict.fromkeys(seen)))}]

    def examples(self, docstring: str) -> list[Answer]:
        return [guarded(lambda: run_examples(dict(self._new_module()), docstring))]


def run_in(names: dict[str, Any], code: CodeType) -> None:
    exec(code, names)  # noqa: S102 (running the student's code is this file's job)


def run_examples(names: dict[str, Any], docstring: str) -> Answer:
    test = doctest.DocTestParser().get_doctest(docstring, names, "", None, 0)
    try:
        doctest.DebugRunner(IgnoringTrailingSpaces(), verbose=False).run(test)
    except doctest.DocTestFailure as failure:
        want, got = (text.strip("\n")[:200] for text in (failure.example.want, failure.got))
        return {"example": failure.example.lineno, "error": f"it expects {want!r}, but got {got!r}"}
    except doctest.UnexpectedException as failure:
        error = failure.exc_info[1]
        if not isinstance(error, FileNotFoundError):  # The student's game files are absent.
            return {"example": failure.example.lineno, "error": describe(error)}
    return {}


def call_once(names: dict[str, Any], function: str, arguments: list[Any]) -> Answer:
    """Calls a function, and reports its result and its side effects."""
    sunk_messages = []
    helper: Any = names.get(SUNK_FUNCTION)

    def spy(*given: object, **named: object) -> object:
        result = helper(*given, **named)
        bound = inspect.signature(helper).bind(*given, **named)
        sunk_messages.append(list(map(short_repr, bound.args)))
        return result

    file = io.StringIO(arguments[0]) if function == "read_ship_data" else None
    before = list(map(short_repr, arguments))
    try:
        names.update({SUNK_FUNCTION: spy} if helper else {})
        result = names[function](*([file] if file else arguments))
    finally:
        names.update({SUNK_FUNCTION: helper} if helper else {})
    after = enumerate(map(short_repr, arguments))
    return {
        "result": short_repr(result),
        "changes": {index: value for index, value in after if value != before[index]},
        "sunk_messages": sunk_messages[:9],
        "unread": file.read() if file and not file.closed else None,
    }


def short_repr(value: object) -> str:
    return repr(value)[:MAX_SHOWN]


def no_files(name: object, *_: object, **__: object) -> NoReturn:
    raise FileNotFoundError(f"the checker has no files, so it cannot find {name!r}")


if sys.platform == "wasi":  # This part runs once, while the sandbox is built.
    import_module("wit_world")  # componentize-py generates this, and needs it to be imported.
    for module_name in MODULES.split():
        import_module(module_name)
    run_examples({}, ">>> 1\n2")  # doctest imports some modules only when it needs them.
    site.setquit()
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), io.StringIO(), io.StringIO()
    # Any use of a file would stop the sandbox. These give an ordinary exception in its place.
    sys.meta_path[:] = [BuiltinImporter, FrozenImporter]
    builtins.open = io.open = os.stat = no_files
    vars(sys.modules["tempfile"]).update(gettempdir=partial(no_files, "a temporary folder"))
    vars(sys.modules["time"]).update(sleep=lambda _: None)  # A pause changes no result.
    linecache.getlines = lambda *_: []  # A traceback would read source files.
    monitoring.use_tool_id(0, "loops")
    monitoring.register_callback(0, monitoring.events.JUMP, count_loop_turn)
    monitoring.set_events(0, monitoring.events.JUMP)
