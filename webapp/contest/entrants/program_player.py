"""The base class of players that are programs. It runs the process and counts the forfeits."""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NoReturn

from webapp.bots.players import ForfeitError
from webapp.contest.entrants.entries import Entry
from webapp.exercise.board_flags import SHIPS
from webapp.exercise.protocol import read_shot
from webapp.rules.cells import Cell, Layout
from webapp.rules.ruleset import Rules, Ship
from webapp.support.errors import CommandError
from webapp.support.processes import FloodError, Program, StartError

MAX_FORFEITS_IN_A_ROW = 3
MAX_QUOTED = 200


class ProgramPlayer:
    program: Program  # Set by `launch`, and valid while `is_started` is true.

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.is_started = False
        self.advice: set[str] = set()  # Tips on flags that the entry may need.
        self._forfeits_in_a_row, self._last_cause, self._has_won = 0, "", False

    def start(self, rules: Rules, _rng: Random) -> None:
        self.rules = with_protocol_names(rules)
        self.last_line = ""  # The program's last line in this game that is not blank.
        if self.given_up:
            raise ForfeitError("it was given up")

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
        """Returns the cause of the last forfeit, if the entry was stopped or never won a game."""
        return self._last_cause if self.given_up or not self._has_won else None

    def launch(self, words: list[str], folder: Path, ahead: Sequence[Path] = ()) -> None:
        """Starts the program. Its PATH begins with `ahead`, and ends with our Python's folder."""
        path = map(str, [*ahead, *os.get_exec_path(), Path(sys.executable).parent])
        environment = {**os.environ, "PATH": os.pathsep.join(path), "PWD": str(folder)}
        try:
            self.program = Program(words, folder=str(folder), environment=environment)
        except StartError as error:
            raise ForfeitError(str(error)) from None
        self.is_started = True

    def hears_a_line(self, deadline: float) -> bool:
        """Waits for a line that is not blank, and keeps it as `last_line`."""
        try:
            while (line := self.program.read_line(deadline)) is not None:
                if line.strip():
                    self.last_line = line.strip()
                    return True
        except FloodError:
            raise ForfeitError("it flooded its output") from None
        return False

    def forfeit_for_no_move(self) -> NoReturn:
        if not self.program.has_exited:
            raise ForfeitError(f"it made no move for {self.entry.timeout:g} s")
        status, _ = self.program.status_and_error()
        raise ForfeitError(f"it crashed (exit status {status})" if status else "it quit early")

    def won(self, _moves: int, _fleet: Layout) -> None:
        self._forfeits_in_a_row, self._has_won = 0, True

    def lost(self, cause: str) -> str:
        """Stops the program and counts the forfeit. Returns the cause, with the last output."""
        if self.is_started:
            self.program.kill()
            if words := self.program.status_and_error()[1] or self.last_line:
                cause += f"; it last said: {words[:MAX_QUOTED]}"
        self.stop()
        if not self.given_up:
            self._forfeits_in_a_row, self._last_cause = self._forfeits_in_a_row + 1, cause
        return cause

    def stop(self) -> None:
        if self.is_started:
            self.program.close()
        self.is_started = False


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
