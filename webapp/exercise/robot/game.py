"""Plays one game against a server."""

import time
from collections.abc import Callable
from random import Random

from webapp.bots.shooting.strategies import Strategy
from webapp.exercise.robot.knowledge import ContradictionError, Knowledge
from webapp.exercise.robot.replies import Reply, read_reply
from webapp.exercise.robot.server_command import ServerCommand
from webapp.exercise.robot.server_process import ServerProcess
from webapp.rules.cells import Cell
from webapp.rules.ruleset import Rules
from webapp.rules.shots import Outcome
from webapp.support.errors import FAILED, CommandError
from webapp.support.processes import supervised
from webapp.support.terminal import printable

# These waits are in seconds.
START_SILENCE = 1.0  # A server that says nothing for this long at the start has no prompt.
GREETING_PAUSE = 0.15  # A silence of this length ends a greeting.
WIN_LINE_WAIT = 0.25
SUNK_LINE_WAIT = 0.02  # For a "sunk" line that follows a "hit" line.
WON = Reply(None, None, won=True, refused=False)


def play_game(
    command: ServerCommand,
    strategy: Strategy,
    rng: Random,
    say: Callable[[str], object],
    timeout: float,
    zero_based: bool,
) -> int:
    """Starts the server and plays until the robot wins. Returns the number of moves."""
    with supervised(), ServerProcess(command.arguments(rng), timeout) as server:
        try:
            return _play(server, command.rules, strategy, rng, say, zero_based)
        except ContradictionError as error:
            advice = _advice(command.rules, zero_based, size_first=True)
            message = f"the server contradicts itself: {error}; {advice}"
            raise CommandError(message, FAILED) from None


def _play(
    server: ServerProcess,
    rules: Rules,
    strategy: Strategy,
    rng: Random,
    say: Callable[[str], object],
    zero_based: bool,
) -> int:
    knowledge = Knowledge(rules)
    listener = _Listener(server, knowledge.names)
    moves = 0
    while True:
        expected_win, exhausted = knowledge.all_sunk, not knowledge.view.worth_firing
        if (expected_win and exhausted) or listener.hears_win(wait=expected_win or exhausted):
            break
        if expected_win:  # Either the fleet is larger than expected, or the win line is late.
            knowledge.reject_fleet()
        row, col = cell = knowledge.choose(strategy, rng)
        shot = f"{col},{row}" if zero_based else f"{col + 1} {row + 1}"
        server.send(shot)
        line, reply = listener.answer(expects_win=expected_win)
        if reply.refused:
            off_by_one = _is_off_by_one(rules, cell, zero_based)
            advice = _advice(rules, zero_based, size_first=not off_by_one)
            raise CommandError(f"the server refused the shot {shot} ({advice}): {line}", FAILED)
        # Some servers notice a win only when more input arrives. That shot was not a move.
        late = reply.outcome is Outcome.MISS or (reply.outcome is None and knowledge.may_be_over)
        if reply.won and late:
            break
        moves += 1
        say(f"bot: {shot}")
        if reply.outcome:
            say(f"board: {printable(line)}")
        if reply.won or reply.outcome is None:
            break
        knowledge.learn(cell, reply.outcome, reply.name)
    return moves


def _advice(rules: Rules, zero_based: bool, *, size_first: bool) -> str:
    size = f"if its board is not {rules.width},{rules.height}, give --size"
    origin = "1, leave out" if zero_based else "0, give"
    tips = [size, f"if it counts from {origin} --zero-based"]
    return "; ".join(tips if size_first else reversed(tips))


def _is_off_by_one(rules: Rules, cell: Cell, zero_based: bool) -> bool:
    """Checks if the cell is off the board for a server that has the other origin."""
    step = -1 if zero_based else 1
    return Cell(cell.row + step, cell.col + step) not in rules.grid


class _Listener:
    """Finds the answers among the lines that the server prints."""

    def __init__(self, server: ServerProcess, names: list[str]) -> None:
        self.server = server
        self.names = names
        self.prompt = server.skip_greeting(min(START_SILENCE, server.timeout), GREETING_PAUSE)

    def _next(self, deadline: float) -> tuple[str, Reply] | None:
        line = self.server.read_line(deadline)
        if line is None:
            return None
        line = line.removeprefix(self.prompt).strip()
        return line, read_reply(line, self.names)

    def answer(self, *, expects_win: bool) -> tuple[str, Reply]:
        """Returns the next answer. With `expects_win`, silence or a refusal counts as a win."""
        deadline, last_line = time.monotonic() + self.server.timeout, ""
        while heard := self._next(deadline):
            line, reply = heard
            if reply.refused and expects_win:
                return line, WON
            if reply.refused:
                return heard
            if reply.outcome is Outcome.HIT and not reply.won:
                return self._with_sinking(line, reply)
            if reply.outcome or reply.won:
                return heard
            last_line = line or last_line
        if not expects_win:
            self.server.fail(last_line)
        return "", WON

    def _with_sinking(self, line: str, reply: Reply) -> tuple[str, Reply]:
        """Joins a "hit" line with the "sunk" line that some servers print after it."""
        wait = 0 if self.server.is_at_prompt(self.prompt) else SUNK_LINE_WAIT
        while heard := self._next(time.monotonic() + wait):
            more, extra = heard
            if extra.outcome is Outcome.SUNK:
                line = f"{line} {more}"
                reply = extra._replace(name=extra.name or reply.name, refused=False)
            if extra.won:
                return line, reply._replace(won=True)
        return line, reply

    def hears_win(self, *, wait: bool) -> bool:
        deadline = time.monotonic() + (WIN_LINE_WAIT if wait else 0)
        while heard := self._next(deadline):
            if heard[1].won:
                return True
        return False
