"""What every outside player has: a process that may fail, and a count of its failures."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from webapp.bots.players import ForfeitError
from webapp.contest.entrants.entries import Entry
from webapp.exercise.board_flags import SHIPS
from webapp.exercise.protocol import read_shot
from webapp.rules.cells import Cell
from webapp.rules.ruleset import Rules, Ship
from webapp.support.processes import FloodError, Program, StartError

FORFEITS_RUNNING = 3
GIVEN_UP = "it was given up"
MAX_QUOTED = 200


class Outsider:
    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.program: Program | None = None
        self.advice: set[str] = set()  # On how it may have been entered wrongly.
        self._forfeits_running, self._last_cause, self._has_won = 0, "", False

    def read(self, line: str, origin: int) -> Cell | None:
        cell = read_shot(line, origin)
        if cell and origin and min(cell) == -1:
            self.advice.add("it fired at a 0. If it counts from 0, give --bot-zero-based.")
        return cell

    @property
    def given_up(self) -> bool:
        return self._forfeits_running >= FORFEITS_RUNNING

    @property
    def failure(self) -> str | None:
        """Why it could not be run, if it was given up or has won nothing."""
        return self._last_cause if self.given_up or not self._has_won else None

    def check_still_in(self) -> None:
        if self.given_up:
            raise ForfeitError(GIVEN_UP)

    def launch(self, words: list[str], folder: Path, ahead: Sequence[Path] = ()) -> Program:
        """Our own commands and `python` are found even if their folder is not on PATH."""
        path = map(str, [*ahead, *os.get_exec_path(), Path(sys.executable).parent])
        environment = {**os.environ, "PATH": os.pathsep.join(path), "PWD": str(folder)}
        try:
            self.program = Program(words, folder=str(folder), environment=environment)
        except StartError as error:
            raise ForfeitError(str(error)) from None
        return self.program

    @contextmanager
    def listening(self) -> Iterator[Program]:
        if self.program is None:
            raise ForfeitError("it is not running")
        try:
            yield self.program
        except FloodError:
            raise ForfeitError("it flooded its output") from None

    def no_move(self, program: Program) -> NoReturn:
        if not program.has_exited:
            raise ForfeitError(f"it made no move for {self.entry.timeout:g} s")
        status, _ = program.last_words()
        raise ForfeitError(f"it crashed (exit status {status})" if status else "it quit early")

    def note_win(self) -> None:
        self._forfeits_running, self._has_won = 0, True

    def note_forfeit(self, cause: str, last_line: str) -> str:
        """It is started afresh for the next game, unless it is given up."""
        if self.program:
            self.program.kill()
            if words := self.program.last_words()[1] or last_line:
                cause += f"; it last said: {words[:MAX_QUOTED]}"
        self.stop()
        if not self.given_up:
            self._forfeits_running, self._last_cause = self._forfeits_running + 1, cause
        return cause

    def stop(self) -> None:
        if self.program:
            self.program.close()
        self.program = None


def as_spoken(rules: Rules) -> Rules:
    """With the exercise's names if the fleet is part of its five, or else one word for each ship.

    >>> from webapp.rules.ruleset import QUICK, RUSSIAN
    >>> [as_spoken(rules).ships[1].name for rules in (QUICK, RUSSIAN)]
    ['submarine', 'cruiser1']
    """
    named: list[Ship] = []
    for size in rules.sizes:
        named += [ship for ship in SHIPS if ship.size == size and ship not in named][:1]
    if len(named) < len(rules.ships):
        named = [Ship(name.lower().replace(" ", ""), size) for name, size in rules.ships]
    return replace(rules, ships=tuple(named))
