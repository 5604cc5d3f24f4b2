"""Runs another program, reads its output without hanging, and kills it afterwards."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from io import RawIOBase
from queue import Empty, Queue
from typing import cast

from webapp.support.errors import CommandError

# The limit on output between two lines of input. A 200×200 board fits in it several times.
MAX_OUTPUT_BYTES = 1_000_000
CHUNK_BYTES = 65_536
MAX_ERROR_LENGTH = 4000
# Node and Java go on printing after the line that names the error.
NAMES_AN_ERROR = re.compile(r"\S*(Error|Exception)\b")

_running: set["Program"] = set()
_interrupted = threading.Event()


class StartError(CommandError):
    """The program could not be started."""


class FloodError(Exception):
    """The program printed more than MAX_OUTPUT_BYTES."""


@contextmanager
def supervised() -> Iterator[None]:
    """In this block, Ctrl-C, SIGTERM or a closed terminal kills the programs of every thread."""

    def interrupt(*_: object) -> None:
        _interrupted.set()
        for program in list(_running):
            program.kill()
        raise KeyboardInterrupt

    known = (getattr(signal, name, None) for name in ("SIGINT", "SIGTERM", "SIGHUP"))
    handled = [each for each in known if each and signal.getsignal(each) != signal.SIG_IGN]
    before = {each: signal.signal(each, interrupt) for each in handled}
    try:
        yield
    finally:
        _interrupted.clear()
        for each, handler in before.items():
            signal.signal(each, handler)


class Program:
    def __init__(
        self,
        arguments: list[str],
        *,
        folder: str | None = None,
        environment: Mapping[str, str] = os.environ,
    ) -> None:
        try:
            self._process = subprocess.Popen(  # noqa: S603 (the user's own command, and no shell)
                arguments,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                cwd=folder,
                env={**environment, "PYTHONUNBUFFERED": "1"},  # Few programs remember to flush.
                start_new_session=True,  # This lets us kill its child processes too.
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise StartError(f"cannot start {arguments[0]}: {cause}") from None
        self.unfinished = b""  # The start of a line, such as a prompt.
        self.errors = ""  # The end of the program's standard error.
        self.ended = False
        self._chunks: Queue[bytes] = Queue(maxsize=16)
        self._to_send: Queue[bytes] = Queue()
        self._lines: deque[bytes] = deque()
        self._received = 0
        # Threads are needed because some platforms cannot read a pipe with a timeout.
        jobs = (self._read_output, self._read_errors, self._write_input)
        self._threads = [threading.Thread(target=job, daemon=True) for job in jobs]
        for thread in self._threads:
            thread.start()
        _running.add(self)
        if _interrupted.is_set():
            self.close()
            raise KeyboardInterrupt

    def kill(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        self._process.wait()
        _running.discard(self)
        self.end_input()
        while not self._chunks.empty():  # The reading thread may be blocked on a full queue.
            self._chunks.get()

    def _read_output(self) -> None:
        with cast(RawIOBase, self._process.stdout) as pipe:
            while chunk := pipe.read(CHUNK_BYTES):
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def _read_errors(self) -> None:
        with cast(RawIOBase, self._process.stderr) as pipe:
            while chunk := pipe.read(CHUNK_BYTES):
                self.errors = (self.errors + chunk.decode(errors="replace"))[-MAX_ERROR_LENGTH:]

    def _write_input(self) -> None:
        with suppress(OSError), cast(RawIOBase, self._process.stdin) as pipe:
            while line := self._to_send.get():
                pipe.write(line)

    def send(self, line: str) -> None:
        self.reset_output_limit()
        self._to_send.put(f"{line}\n".encode())

    def reset_output_limit(self) -> None:
        self._received = 0

    def end_input(self) -> None:
        self._to_send.put(b"")

    @property
    def has_exited(self) -> bool:
        return self.ended or self._process.poll() is not None

    @property
    def unfinished_text(self) -> str:
        return self.unfinished.decode(errors="replace")

    def read_line(self, deadline: float) -> str | None:
        """Returns the next whole line, or None if none arrives in time. Raises FloodError."""
        while not self._lines and self.receive(deadline):
            pass
        return self._lines.popleft().decode(errors="replace") if self._lines else None

    def receive(self, deadline: float) -> bool:
        """Waits for output. Returns True if any output, or its end, arrives by the deadline."""
        if self.ended:
            return False
        try:
            chunk = self._chunks.get(timeout=max(0, deadline - time.monotonic()))
        except Empty:
            return False
        self._received += len(chunk)
        if self._received > MAX_OUTPUT_BYTES:
            raise FloodError
        self.ended = not chunk
        *lines, self.unfinished = (self.unfinished + (chunk or b"\n")).split(b"\n")
        self._lines.extend(lines)
        return True

    def forget_output(self) -> None:
        self._lines.clear()
        self.unfinished = b""

    def status_and_error(self) -> tuple[int | None, str]:
        """Returns the exit status and the most useful error line of a program that has ended."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._threads[1].join(1)
        lines = self.errors.strip().split("\n")
        best_line = next(filter(NAMES_AN_ERROR.match, reversed(lines)), lines[-1])
        return self._process.returncode, best_line[-500:]
