"""A server's process: write to it, read its lines without hanging, and leave nothing behind."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from io import RawIOBase
from queue import Empty, Queue
from typing import NoReturn, Self, cast

from webapp.cli.common import CommandError

FAILED = 1
# Allowed between two shots. A 200×200 board, printed as a greeting, fits several times over.
MAX_OUTPUT_BYTES = 1_000_000
CHUNK_BYTES = 65_536
COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


class Server:
    def __init__(self, arguments: list[str], timeout: float) -> None:
        self.timeout = timeout
        try:
            self._process = subprocess.Popen(  # noqa: S603 (the user's own command, and no shell)
                arguments,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                env=os.environ | {"PYTHONUNBUFFERED": "1"},  # Few servers remember to flush.
                start_new_session=True,  # So that its own children can be ended with it.
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise CommandError(f"cannot start {arguments[0]}: {cause}") from None
        self._chunks: Queue[bytes] = Queue(maxsize=16)
        self._shots: Queue[bytes] = Queue()
        self._last_words = b""
        self._lines: deque[bytes] = deque()
        self._unfinished = b""
        self._received = 0
        self._ended = False
        # Threads, since a pipe cannot be given a timeout on every platform.
        jobs = (self._read_output, self._read_errors, self._write_input)
        self._threads = [threading.Thread(target=job, daemon=True) for job in jobs]
        for thread in self._threads:
            thread.start()

    def __enter__(self) -> Self:
        self._on_terminate = signal.signal(signal.SIGTERM, signal.default_int_handler)
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._shots.put(b"")
        while not self._chunks.empty():  # Frees the reader, if a flood has it waiting.
            self._chunks.get()
        signal.signal(signal.SIGTERM, self._on_terminate)

    def _read_output(self) -> None:
        with cast(RawIOBase, self._process.stdout) as pipe:
            while chunk := pipe.read(CHUNK_BYTES):
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def _read_errors(self) -> None:
        with cast(RawIOBase, self._process.stderr) as pipe:
            while chunk := pipe.read(CHUNK_BYTES):
                self._last_words = (self._last_words + chunk)[-500:]

    def _write_input(self) -> None:
        with suppress(OSError), cast(RawIOBase, self._process.stdin) as pipe:
            while line := self._shots.get():
                pipe.write(line)

    def send(self, line: str) -> None:
        self._received = 0
        self._shots.put(f"{line}\n".encode())

    def read_line(self, deadline: float) -> str | None:
        """None if there is no whole line by the deadline, or ever."""
        while not self._lines and self._receive(deadline):
            pass
        if not self._lines:
            return None
        return COLOUR_CODES.sub("", self._lines.popleft().decode(errors="replace")).strip()

    def is_at_prompt(self, prompt: str) -> bool:
        return bool(prompt) and self._unfinished.strip() == prompt.encode()

    def skip_greeting(self, silence: float, pause: float) -> str:
        """Wait until it stops talking, drop what it said, and return its prompt, if any."""
        deadline = time.monotonic() + self.timeout
        wait = silence
        while time.monotonic() < deadline and self._receive(time.monotonic() + wait):
            wait = 0 if self._unfinished.endswith(b"> ") else pause
        self._lines.clear()
        prompt, self._unfinished = self._unfinished, b""
        return COLOUR_CODES.sub("", prompt.decode(errors="replace")).strip()

    def _receive(self, deadline: float) -> bool:
        if self._ended:
            return False
        try:
            chunk = self._chunks.get(timeout=max(0, deadline - time.monotonic()))
        except Empty:
            return False
        self._received += len(chunk)
        if self._received > MAX_OUTPUT_BYTES:
            raise CommandError("the server floods its output without answering", FAILED)
        self._ended = not chunk
        *lines, self._unfinished = (self._unfinished + (chunk or b"\n")).split(b"\n")
        self._lines.extend(lines)
        return True

    def fail(self, last_line: str) -> NoReturn:
        """Say why no answer came."""
        if self._ended:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)
            self._threads[1].join(1)
            status = self._process.returncode
            message = f"the server stopped before the game was won (exit status {status})"
            errors = self._last_words.decode(errors="replace").strip()
            last_line = errors.rpartition("\n")[2] or last_line
        else:
            message = f"the server gave no answer within {self.timeout:g} seconds (see --timeout)"
        raise CommandError(
            f"{message}; it last said: {last_line[:200]}" if last_line else message, FAILED
        )
