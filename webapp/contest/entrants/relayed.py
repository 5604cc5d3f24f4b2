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
from webapp.contest.entrants.entries import SERVER, SERVER_FILE, Entry
from webapp.contest.entrants.program_player import ProgramPlayer
from webapp.exercise.board_flags import DEFAULT_SIZE, SHIPS
from webapp.exercise.protocol import WATER, WIN, format_answer, format_refusal
from webapp.rules.cells import Cell, Layout
from webapp.rules.drawing import draw
from webapp.rules.ruleset import Rules
from webapp.rules.shots import Outcome, Shot

POLL_SECONDS = 0.02  # How often to check that the player is still running.
EXIT_SECONDS = 1.0  # How long the player may keep running after a win.
MAX_MESSAGE = 4096
MAX_COPIED_BYTES = 1_000_000
NEVER_FIRED = ", and never fired at the referee's server"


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
            if self.entry.server_file:
                _copy_team_files(self.entry, home)
            script = self._write_relay(home)
        except OSError as error:
            raise ForfeitError(f"its server could not be set up: {error}") from None
        server = shlex.join(
            [script.as_posix(), *([] if _is_classic(self.rules) else board_flags(self.rules))]
        )
        words = [word.replace(SERVER, server) for word in self.entry.words]
        place = self.entry.place._replace(ahead=[script.parent])
        self.launch(words, place._replace(folder=home) if self.entry.server_file else place)

    def _write_relay(self, home: Path) -> Path:
        address, self._key = self._listen(home), secrets.token_hex(16)
        script = home / (self.entry.server_file or SERVER_FILE)
        team_source = script.read_bytes() if script.is_file() else b""
        board = draw(self.rules, (), "", WATER)
        call = f"stand_in{team_source, address, self._key, *self.entry.prompts, board, WIN!r}"
        source = Path(relay.__file__).read_text("utf-8")
        script.unlink(missing_ok=True)  # It may be a link to the team's own file.
        script.write_text(f"#!{sys.executable} -IS\n{source}\n\n{call}\n", "utf-8")
        script.chmod(0o700)
        return script

    def _listen(self, home: Path) -> str:
        """Returns the address. A socket in the player's folder works where it has no network."""
        if sys.platform == "win32":  # Python has no such sockets there.
            listener = socket.create_server(("127.0.0.1", 0))
            address = str(listener.getsockname()[1])
        else:
            address = str(home / ".referee")
            listener = socket.create_server(address, family=socket.AF_UNIX)
        self._listener = self._game.enter_context(listener)
        self._listener.settimeout(POLL_SECONDS)
        return address

    def choose(self, _due: int) -> list[Cell | None]:
        deadline = monotonic() + self.entry.timeout
        self.program.reset_output_limit()
        while (line := self._next_call()) is None:
            self._skip_transcript(0)
            if self.program.has_exited or monotonic() > deadline:
                self.forfeit_for_no_move()
        if "--zero-based" in (self._flags or ()):
            self.convention = self.convention._replace(origin=0)
        self._cell = self.move(line)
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
            words = format_refusal(self.rules, self._cell, self.convention.origin)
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
            cause += NEVER_FIRED
        return super().lost(cause)

    def stop(self) -> None:
        super().stop()
        self._hang_up()
        self._game.close()


def _is_classic(rules: Rules) -> bool:
    """The classic game needs no flags, so a player can use its server's command as a path."""
    return (rules.width, rules.height) == DEFAULT_SIZE and set(rules.ships) == set(SHIPS)


def board_flags(rules: Rules) -> list[str]:
    return [f"--size={rules.width},{rules.height}", *(f"--{ship.name}=r" for ship in rules.ships)]


def _copy_team_files(entry: Entry, home: Path) -> None:
    if entry.copies_everything:
        shutil.copytree(entry.place.folder, home, dirs_exist_ok=True)
        return
    for path in entry.place.folder.iterdir():
        if path.is_file() and path.stat().st_size <= MAX_COPIED_BYTES:
            shutil.copy(path, home)  # A linked script could find the team's server beside it.
        else:
            (home / path.name).symlink_to(path)
