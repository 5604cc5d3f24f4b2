"""The one place that runs a command. It imports little, so that it is in charge from the start."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from webapp.support.errors import FAILED, INTERRUPTED, USAGE_ERROR, CommandError
from webapp.support.terminal import printable


def run(program: str, module: str, argv: Sequence[str] | None) -> int:
    """Calls the module's `main`. No failure that a user can cause ends in a traceback."""
    try:
        _prepare_streams()
        try:
            return int(import_module(module).main(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()  # Also after --help, which leaves by SystemExit.
    except CommandError as error:
        status, line = error.status, f"error: {error}"
    except BrokenPipeError:  # Whoever read the output has all that they want.
        status, line = FAILED, ""
    except OSError as error:
        status, line = (
            USAGE_ERROR,
            f"error: {error.filename or 'input or output'}: {error.strerror}",
        )
    except BaseException as error:
        if not _was_interrupted(error):
            raise
        status, line = INTERRUPTED, "interrupted"
        if sys.stderr and sys.stderr.isatty():
            print(file=sys.stderr)  # The terminal has echoed ^C.
    return _end(status, line and f"{program}: {printable(line)}\n")


def _prepare_streams() -> None:
    """Python gives None for a stream that was closed before it started."""
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: PTH123, SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115
    if sys.stdout is None:
        raise CommandError("standard output is closed")
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _was_interrupted(error: BaseException | None) -> bool:
    """In the middle of an import, Ctrl-C may come wrapped in another error."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


def _end(status: int, last_words: str) -> int:
    for stream, text in ((sys.stdout, ""), (sys.stderr, last_words)):
        try:
            print(text, end="", file=stream, flush=True)
        except OSError:  # Python flushes once more as it exits; give that somewhere to go.
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return status
