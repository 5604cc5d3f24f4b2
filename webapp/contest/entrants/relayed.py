"""A player from the exercise. It runs once for each game, and starts relay.py as its server."""

import secrets
import shlex
import shutil
import socket
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic

from webapp.bots.players import ForfeitError
from webapp.contest.entrants import relay
from webapp.contest.entrants.entries import SERVER, Entry
from webapp.contest.entrants.program_player import ProgramPlayer
from webapp.exercise.board_flags import DEFAULT_SIZE, SHIPS
from webapp.exercise.protocol import WATER, WIN, format_answer, format_refusal
from webapp.rules.cells import Cell, Layout
from webapp.rules.drawing import draw
from webapp.rules.ruleset import Rules
from webapp.rules.shots import Outcome, Shot

SCRIPT = "battleserver.py"
POLL_SECONDS = 0.02  # How often to check that the player is still running.
EXIT_SECONDS = 1.0  # How long the player may keep running after a win.
MAX_MESSAGE = 4096
MAX_COPIED_BYTES = 1_000_000


class RelayedPlayer(ProgramPlayer):
    def __init__(self, entry: Entry) -> None:
        super().__init__(entry)
        self._game = ExitStack()
        self._caller: socket.socket | None = None  # A relay that waits for its answer.

    def start(self, rules: Rules, rng: Random) -> None:
        self._sunk: set[int | None] = set()
        self._flags: list[str] | None = None  # The relay's flags, known after its first call.
        super().start(rules, rng)
        try:
            home = Path(self._game.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
            if self.entry.given_server:
                _copy_team_files(self.entry.folder, home)
            script = self._write_relay(home)
        except OSError as error:
            raise ForfeitError(f"its server could not be set up: {error}") from None
        server = shlex.join([script.as_posix(), *_board_flags(self.rules)])
        words = [word.replace(SERVER, server) for word in self.entry.words]
        self.launch(words, home if self.entry.given_server else self.entry.folder, [home])

    def _write_relay(self, home: Path) -> Path:
        self._listener = self._game.enter_context(socket.create_server(("127.0.0.1", 0)))
        self._listener.settimeout(POLL_SECONDS)
        self._key = secrets.token_hex(16)
        port, board = self._listener.getsockname()[1], draw(self.rules, (), "", WATER)
        call = f"if __name__ == '__main__':\n    relay{port, self._key, board, WIN!r}\n"
        script, source = home / SCRIPT, Path(relay.__file__).read_text("utf-8")
        script.write_text(f"#!{sys.executable} -IS\n{source}\n\n{call}", "utf-8")
        script.chmod(0o700)
        return script

    def choose(self, _due: int) -> list[Cell | None]:
        deadline = monotonic() + self.entry.timeout
        self.program.reset_output_limit()
        while (line := self._next_call()) is None:
            self._skip_transcript(0)
            if self.program.has_exited or monotonic() > deadline:
                self.forfeit_for_no_move()
        self._origin = 0 if "--zero-based" in (self._flags or ()) else self.entry.origin
        self._cell = self.read(line, self._origin)
        return [self._cell]

    def _next_call(self) -> str | None:
        """Returns the next shot that a relay passes on. All of a player's relays share one game."""
        self._hang_up()
        with suppress(OSError, ValueError):
            self._caller, _ = self._listener.accept()
            self._caller.settimeout(self.entry.timeout)
            with self._caller.makefile(encoding="utf-8", errors="replace") as call:
                key, line, *flags = call.read(MAX_MESSAGE).split("\0")
            if key == self._key:
                self._flags = flags
                return line
        return None

    def _skip_transcript(self, deadline: float) -> None:
        while self.hears_a_line(deadline):
            pass

    def hear(self, answers: Sequence[Shot | None]) -> None:
        (answer,) = answers
        if answer is None:
            words = format_refusal(self.rules, self._cell, self._origin)
        else:
            words = format_answer(self.rules, answer)
        if answer and answer.outcome is Outcome.SUNK:
            self._sunk.add(answer.ship)
        if len(self._sunk) == len(self.rules.ships):
            words += f"\n{WIN}"
        if self._caller:
            with suppress(OSError):
                self._caller.sendall(words.encode())
        self._hang_up()

    def _hang_up(self) -> None:
        if self._caller:
            self._caller.close()
        self._caller = None

    def won(self, moves: int, fleet: Layout) -> None:
        super().won(moves, fleet)
        self._listener.close()
        with suppress(ForfeitError):
            self._skip_transcript(monotonic() + EXIT_SECONDS)
        self.stop()

    def lost(self, cause: str) -> str:
        if self.is_started and self._flags is None:
            cause += ", and never fired at the referee's server"
        return super().lost(cause)

    def stop(self) -> None:
        super().stop()
        self._hang_up()
        self._game.close()


def _board_flags(rules: Rules) -> list[str]:
    """Returns no flags for the classic game, because a player may use the command as a path."""
    if (rules.width, rules.height) == DEFAULT_SIZE and set(rules.ships) == set(SHIPS):
        return []
    return [f"--size={rules.width},{rules.height}", *(f"--{ship.name}=r" for ship in rules.ships)]


def _copy_team_files(folder: Path, home: Path) -> None:
    """Copies or links everything in the team's folder, except its own server."""
    for path in folder.iterdir():
        if path.name == SCRIPT:
            continue
        if path.is_file() and path.stat().st_size <= MAX_COPIED_BYTES:
            shutil.copy(path, home)  # A linked script could find the team's server beside it.
        else:
            (home / path.name).symlink_to(path)
