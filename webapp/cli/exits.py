"""Turns the end of a command into an exit code and at most one line. Keep its imports light."""

import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress

from webapp.rules.errors import RuleError
from webapp.storage.errors import UnavailableError
from webapp.support.errors import FAILED, INTERRUPTED, USAGE_ERROR, CommandError
from webapp.support.terminal import printable

HOW_TO_INSTALL = "In the project's folder, run: python -m pip install -r requirements.txt"


def run_and_report_errors(program: str, command: Callable[[], int]) -> int:
    """Returns the command's exit code. No failure that a user can cause shows a traceback."""
    status, message = FAILED, ""
    try:
        _prepare_streams()
        try:
            return command()
        finally:
            sys.stdout.flush()
    except SystemExit as stop:  # argparse has printed its help or a usage error.
        status = int(stop.code or 0)
    except CommandError as error:
        status, message = error.status, f"error: {error}"
    except (RuleError, UnavailableError) as error:
        status, message = USAGE_ERROR, f"error: {error}"
    except ModuleNotFoundError as error:
        status, message = USAGE_ERROR, f"error: it needs {error.name}. {HOW_TO_INSTALL}"
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        pass
    except OSError as error:
        status = USAGE_ERROR
        message = f"error: {error.filename or 'input or output'}: {error.strerror}"
    except BaseException as error:
        if not _was_interrupted(error):
            raise
        status, message = INTERRUPTED, "interrupted"
        if sys.stderr and sys.stderr.isatty():
            print(file=sys.stderr)  # The terminal has echoed ^C.
    last_line = f"{program}: {printable(message)}\n" if message else ""
    for stream, text in ((sys.stdout, ""), (sys.stderr, last_line)):
        try:
            print(text, end="", file=stream, flush=True)
        except OSError:  # Python flushes the stream again as it exits, and that must not fail.
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return status


def _prepare_streams() -> None:
    """Handles closed streams, which Python sets to None, and text that cannot be encoded."""
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: PTH123, SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115
    if sys.stdout is None:
        raise CommandError("standard output is closed")
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _was_interrupted(error: BaseException | None) -> bool:
    """Checks for Ctrl-C. During an import, another error may wrap the KeyboardInterrupt."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None
