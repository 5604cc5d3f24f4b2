"""The base class of players that are programs. It runs the process and counts the forfeits."""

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
from webapp.support.errors import CommandError
from webapp.support.processes import FloodError, Program, StartError

MAX_FORFEITS_IN_A_ROW = 3
MAX_QUOTED = 200


class ProgramPlayer:
    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.program: Program | None = None
        self.advice: set[str] = set()  # Tips on flags that the entry may need.
        self._forfeits_in_a_row, self._last_cause, self._has_won = 0, "", False

    def read(self, line: str, origin: int) -> Cell | None:
        cell = read_shot(line, origin)
        if cell and origin and min(cell) == -1:
            self.advice.add("it fired at a 0. If it counts from 0, give --bot-zero-based.")
        return cell

    @property
    def given_up(self) -> bool:
        return self._forfeits_in_a_row >= MAX_FORFEITS_IN_A_ROW

    @property
    def failure(self) -> str | None:
        """Returns why the entry could not be run, if it was given up or has won no game."""
        return self._last_cause if self.given_up or not self._has_won else None

    def check_not_given_up(self) -> None:
        if self.given_up:
            raise ForfeitError("it was given up")

    def launch(self, words: list[str], folder: Path, ahead: Sequence[Path] = ()) -> Program:
        """Starts the program. Its PATH begins with `ahead`, and ends with our Python's folder."""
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

    def forfeit_for_no_move(self, program: Program) -> NoReturn:
        if not program.has_exited:
            raise ForfeitError(f"it made no move for {self.entry.timeout:g} s")
        status, _ = program.status_and_error()
        raise ForfeitError(f"it crashed (exit status {status})" if status else "it quit early")

    def note_win(self) -> None:
        self._forfeits_in_a_row, self._has_won = 0, True

    def note_forfeit(self, cause: str, last_line: str) -> str:
        """Stops the program and counts the forfeit. Returns the cause, with the last output."""
        if self.program:
            self.program.kill()
            if words := self.program.status_and_error()[1] or last_line:
                cause += f"; it last said: {words[:MAX_QUOTED]}"
        self.stop()
        if not self.given_up:
            self._forfeits_in_a_row, self._last_cause = self._forfeits_in_a_row + 1, cause
        return cause

    def stop(self) -> None:
        if self.program:
            self.program.close()
        self.program = None


def with_protocol_names(rules: Rules) -> Rules:
    """Gives the ships the exercise's names if they all have one, or else names of one word.

    >>> from webapp.rules.ruleset import QUICK, RUSSIAN
    >>> [with_protocol_names(rules).ships[1].name for rules in (QUICK, RUSSIAN)]
    ['submarine', 'cruiser1']
    """
    named: list[Ship] = []
    for size in rules.sizes:
        named += [ship for ship in SHIPS if ship.size == size and ship not in named][:1]
    if len(named) < len(rules.ships):
        named = [Ship(name.lower().replace(" ", ""), size) for name, size in rules.ships]
    return replace(rules, ships=tuple(named))


def check_playable(rules: Rules, entry: Entry) -> None:
    """Raises CommandError if the entry's protocol cannot express these rules."""
    if rules.salvo:
        raise CommandError(
            "a --bot hears each answer before its next shot, so it cannot play salvo"
        )
    if entry.starts_a_server and not set(with_protocol_names(rules).ships) <= set(SHIPS):
        raise CommandError(
            f"{entry.name} starts a server, and the exercise's flags cannot describe this fleet"
        )
