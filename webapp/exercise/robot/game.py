"""Plays games against a server."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from random import Random

from webapp.bots.shooting.strategies import Strategy
from webapp.exercise.robot.knowledge import ContradictionError, Knowledge
from webapp.exercise.robot.listener import Listener
from webapp.exercise.robot.server_command import ServerCommand
from webapp.rules.cells import Cell
from webapp.rules.shots import Outcome
from webapp.support.errors import FAILED, CommandError
from webapp.support.processes import FloodError, Program, supervised
from webapp.support.terminal import printable


@dataclass
class Robot:
    command: ServerCommand
    strategy: Strategy
    rng: Random
    say: Callable[[str], object]  # Prints a line of the transcript.
    timeout: float
    zero_based: bool

    def play_game(self) -> int:
        """Starts the server and plays until the robot wins. Returns the number of moves."""
        with supervised(), closing(Program(self.command.arguments(self.rng))) as server:
            try:
                return self._play(server)
            except FloodError:
                message = "the server floods its output without answering"
            except ContradictionError as error:
                message = f"the server contradicts itself: {error}; {self._advice(size_first=True)}"
            raise CommandError(message, FAILED)

    def _play(self, server: Program) -> int:
        knowledge = Knowledge(self.command.rules)
        listener = Listener(server, self.timeout, knowledge.names)
        moves = 0
        while True:
            expected_win, exhausted = knowledge.all_sunk, not knowledge.view.worth_firing
            if (expected_win and exhausted) or listener.hears_win(wait=expected_win or exhausted):
                return moves
            if expected_win:  # Either the fleet is larger than expected, or the win line is late.
                knowledge.reject_fleet()
            row, col = cell = knowledge.choose(self.strategy, self.rng)
            shot = f"{col},{row}" if self.zero_based else f"{col + 1} {row + 1}"
            server.send(shot)
            line, reply = listener.answer(expects_win=expected_win)
            if reply.refused:
                advice = self._advice(size_first=not self._is_off_by_one(cell))
                raise CommandError(f"the server refused the shot {shot} ({advice}): {line}", FAILED)
            # Some servers notice a win only when more input arrives. That shot was not a move.
            late = reply.outcome is Outcome.MISS or (not reply.outcome and knowledge.may_be_over)
            if reply.won and late:
                return moves
            moves += 1
            self.say(f"bot: {shot}")
            if reply.outcome:
                self.say(f"board: {printable(line)}")
            if reply.won or reply.outcome is None:
                return moves
            knowledge.learn(cell, reply.outcome, reply.name)

    def _advice(self, *, size_first: bool) -> str:
        rules = self.command.rules
        size = f"if its board is not {rules.width},{rules.height}, give --size"
        origin = "1, leave out" if self.zero_based else "0, give"
        tips = [size, f"if it counts from {origin} --zero-based"]
        return "; ".join(tips if size_first else reversed(tips))

    def _is_off_by_one(self, cell: Cell) -> bool:
        """Checks if the cell is off the board for a server that has the other origin."""
        step = -1 if self.zero_based else 1
        return Cell(cell.row + step, cell.col + step) not in self.command.rules.grid
