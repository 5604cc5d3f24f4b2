"""The script in a student's process. It loads the submission, makes calls and reports the results.

The script uses only the standard library, and never learns the expected results. Requests and
answers are lines of JSON, on copies of standard input and output that the student does not get.
"""

import __future__

import ast
import doctest
import inspect
import io
import json
import os
import signal
import site
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, ModuleType
from typing import Any, ClassVar

FILE = "battleship_functions.py"
SUNK_FUNCTION = "print_sunk_message"
CONSTANTS = ("EMPTY", "UNKNOWN", "HIT", "MISS")
CALL_SECONDS = 0.2  # This is CPU time, so that a busy machine fails nobody.
MAX_PRINTED = 100_000
MAX_SHOWN = 1000
LIMITS = {"AS": 512 * 2**20, "FSIZE": 2**20, "CORE": 0, "CPU": 60}
STARTS_A_PROCESS = ("os.fork", "os.posix_spawn", "os.spawn", "os.system", "subprocess.Popen")

Answer = dict[str, Any]


class Stopped(KeyboardInterrupt):
    """Stops the student's code. Only a bare `except` can catch this, so each stop is recorded."""

    recorded: ClassVar[list[Answer]] = []

    def __init__(self, reason: str) -> None:
        lines = [each.lineno for each in traceback.extract_stack() if each.filename == FILE]
        self.recorded.append({"error": reason, "line": lines[-1] if lines else None})


class LimitedOutput(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() + len(text) > MAX_PRINTED:
            raise Stopped(f"it printed more than {MAX_PRINTED:,} characters")
        return super().write(text)


def guarded(action: Callable[[], Answer]) -> Answer:
    """Runs an action with limits on time and output, and turns any exception into an answer."""
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), LimitedOutput(), LimitedOutput()
    Stopped.recorded.clear()
    try:
        try:
            set_timer(CALL_SECONDS)
            answer = action()
        finally:
            set_timer(0)
    except BaseException as error:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == FILE]
        answer = {"error": describe(error), "line": lines[-1] if lines else None}
    return Stopped.recorded[0] if Stopped.recorded else answer


def describe(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "it tried to end the program"
    if isinstance(error, EOFError):
        return "it waited for input, and there is none"
    return f"{type(error).__name__}: {error}".removesuffix(": ")[:MAX_SHOWN]


def set_timer(seconds: float) -> None:
    if sys.platform != "win32":  # On Windows, only the parent's deadline applies.
        signal.setitimer(signal.ITIMER_PROF, seconds, seconds / 100)


class StudentModule:
    """Runs each top-level statement separately, so that the functions load even if one fails."""

    def __init__(self, source: str) -> None:
        flags = compile(source, FILE, "exec").co_flags & __future__.annotations.compiler_flag
        body = ast.parse(source).body
        self.statements = [compile(ast.Module([each], []), FILE, "exec", flags) for each in body]
        self.skipped: list[int] = []

    def _empty_module(self) -> dict[str, Any]:
        module = sys.modules["battleship_functions"] = ModuleType("battleship_functions")
        module.__file__ = FILE
        return vars(module)

    def _loaded_module(self) -> dict[str, Any]:
        names = self._empty_module()
        for number, statement in enumerate(self.statements):
            if number not in self.skipped:
                run_in(names, statement)
        return names

    def load(self, skipped: list[int]) -> Iterator[Answer]:
        """Yields an answer for each statement, and then the module's constants and functions."""
        names, self.skipped = self._empty_module(), skipped
        for number, statement in enumerate(self.statements):
            answer = {} if number in skipped else guarded(partial(run_in, names, statement))
            if "error" in answer:
                self.skipped.append(number)
            yield answer
        yield {
            "constants": {n: names[n] for n in CONSTANTS if isinstance(names.get(n), str)},
            "functions": [name for name, value in names.items() if callable(value)],
        }

    def calls(
        self, function: str, cases: list[Any], fresh: bool, replaced: list[str], reference: str
    ) -> Iterator[Answer]:
        """Calls one function for each case. With `fresh`, the module is loaded again for each call.

        The functions named in `replaced` are taken from the `reference` solution.
        """
        names: dict[str, Any] = {}

        def call(arguments: list[Any]) -> Answer:
            nonlocal names
            if fresh or not names:
                names = self._loaded_module()
                correct: dict[str, Any] = {}
                run_in(correct, reference)
                correct |= {name: names[name] for name in CONSTANTS if name in names}
                names |= {name: correct[name] for name in replaced}
            return call_once(names, function, arguments)

        for arguments in cases:
            yield (answer := guarded(partial(call, arguments)))
            if "error" in answer:
                return

    def examples(self, docstring: str) -> Iterator[Answer]:
        def run() -> Answer:
            names = dict(self._loaded_module())
            test = doctest.DocTestParser().get_doctest(docstring, names, "", None, 0)
            try:
                doctest.DebugRunner(verbose=False).run(test)
            except doctest.DocTestFailure as failure:
                want = failure.example.want.strip("\n")[:200]
                got = failure.got.strip("\n")[:200]
                message = f"it expects {want!r}, but got {got!r}"
                return {"example": failure.example.lineno, "got": message}
            except doctest.UnexpectedException as failure:
                error = failure.exc_info[1]
                if not isinstance(error, FileNotFoundError):  # The student's game files are absent.
                    return {"example": failure.example.lineno, "got": describe(error)}
            return {}

        yield guarded(run)


def run_in(names: dict[str, Any], code: CodeType | str) -> Answer:
    exec(code, names)  # noqa: S102 (running the student's code is this file's job)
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
        "changes": [(index, value) for index, value in after if value != before[index]],
        "sunk_messages": sunk_messages[:9],
        "unread": file.read() if file and not file.closed else None,
    }


def short_repr(value: object) -> str:
    return repr(value)[:MAX_SHOWN]


def set_limits() -> None:
    """Sets limits that guard against accidents. Malicious code can undo all of them."""

    def out_of_time(*_: object) -> None:
        raise Stopped("it took too long, and may be in an endless loop")

    def audit(event: str, _: object) -> None:
        if event.startswith(STARTS_A_PROCESS):
            raise Stopped("it tried to start another program")

    devnull = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(devnull, stream)
    if sys.platform != "win32":
        import resource  # noqa: PLC0415

        signal.signal(signal.SIGPROF, out_of_time)
        for name, limit in LIMITS.items():
            with suppress(ValueError, OSError):  # A Mac refuses a limit on memory.
                resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (limit, limit))
    sys.addaudithook(audit)
    site.setquit()  # Python was started without `site`, which gives exit() and quit().


def main() -> None:
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    set_limits()
    module = StudentModule(json.loads(requests.readline()))
    answers.write(b"null\n")
    for request in map(json.loads, requests):
        for answer in getattr(module, request.pop("do"))(**request):
            answers.write(json.dumps(answer).encode() + b"\n")
        answers.write(b"null\n")


if __name__ == "__main__":
    main()
