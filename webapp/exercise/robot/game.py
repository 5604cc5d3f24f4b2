"""One game against a server."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random

from webapp.bots.shooting.strategies import Strategy
from webapp.exercise.robot.knowledge import ContradictionError, Knowledge
from webapp.exercise.robot.replies import Reply, read_reply
from webapp.exercise.robot.server_process import ServerProcess
from webapp.rules.cells import Cell
from webapp.rules.ruleset import Rules
from webapp.rules.shots import Outcome
from webapp.support.errors import FAILED, CommandError
from webapp.support.terminal import printable

# In seconds. A server with no prompt says nothing at the start, which takes this long to tell.
START_SILENCE = 1.0
GREETING_PAUSE = 0.15
# How long to listen for a win line, or a "sunk" line that follows a "hit" line.
LAST_WORD = 0.25
AFTERTHOUGHT = 0.02
WON = Reply(None, None, won=True, refused=False)


def play_match(
    server: ServerProcess,
    rules: Rules,
    strategy: Strategy,
    rng: Random,
    say: Callable[[str], object],
    zero_based: bool,
) -> int:
    """Returns the number of moves that it took to win."""
    knowledge = Knowledge(rules)
    listener = _Listener(server, knowledge.names)
    moves = 0
    while True:
        expected_win, exhausted = knowledge.all_sunk, not knowledge.view.worth_firing
        if (expected_win and exhausted) or listener.hears_win(wait=expected_win or exhausted):
            break
        if expected_win:  # Either the fleet is larger than expected, or the win line is late.
            knowledge.doubt()
        with _naming_the_cure(rules, zero_based):
            row, col = cell = knowledge.choose(strategy, rng)
        shot = f"{col},{row}" if zero_based else f"{col + 1} {row + 1}"
        server.send(shot)
        line, reply = listener.answer(or_silence=expected_win)
        if reply.refused:
            cure = _cure(rules, zero_based, size_first=not _is_off_by_one(rules, cell, zero_based))
            raise CommandError(f"the server refused the shot {shot} ({cure}): {line}", FAILED)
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
        with _naming_the_cure(rules, zero_based):
            knowledge.learn(cell, reply.outcome, reply.name)
    return moves


@contextmanager
def _naming_the_cure(rules: Rules, zero_based: bool) -> Iterator[None]:
    try:
        yield
    except ContradictionError as error:
        cure = _cure(rules, zero_based, size_first=True)
        raise CommandError(f"the server contradicts itself: {error}; {cure}", FAILED) from None


def _cure(rules: Rules, zero_based: bool, *, size_first: bool) -> str:
    size = f"if its board is not {rules.width},{rules.height}, give --size"
    origin = "1, leave out" if zero_based else "0, give"
    cures = [size, f"if it counts from {origin} --zero-based"]
    return "; ".join(cures if size_first else reversed(cures))


def _is_off_by_one(rules: Rules, cell: Cell, zero_based: bool) -> bool:
    """Whether this cell is off the board of a server that counts from the other number."""
    step = -1 if zero_based else 1
    return Cell(cell.row + step, cell.col + step) not in rules.grid


class _Listener:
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

    def answer(self, *, or_silence: bool) -> tuple[str, Reply]:
        """The next line that answers a shot. Other lines are chatter."""
        deadline, last_line = time.monotonic() + self.server.timeout, ""
        while heard := self._next(deadline):
            line, reply = heard
            if reply.refused and or_silence:
                return line, WON
            if reply.refused:
                return heard
            if reply.outcome is Outcome.HIT and not reply.won:
                return self._with_sinking(line, reply)
            if reply.outcome or reply.won:
                return heard
            last_line = line or last_line
        if not or_silence:
            self.server.fail(last_line)
        return "", WON

    def _with_sinking(self, line: str, reply: Reply) -> tuple[str, Reply]:
        """Some servers answer "hit", and then "sunk" on a line of its own."""
        wait = 0 if self.server.is_at_prompt(self.prompt) else AFTERTHOUGHT
        while heard := self._next(time.monotonic() + wait):
            more, extra = heard
            if extra.outcome is Outcome.SUNK:
                line, reply = (
                    f"{line} {more}",
                    extra._replace(name=extra.name or reply.name, refused=False),
                )
            if extra.won:
                return line, reply._replace(won=True)
        return line, reply

    def hears_win(self, *, wait: bool) -> bool:
        deadline = time.monotonic() + (LAST_WORD if wait else 0)
        while heard := self._next(deadline):
            if heard[1].won:
                return True
        return False
