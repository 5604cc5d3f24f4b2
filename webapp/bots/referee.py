"""One game of one player against a hidden fleet. The referee does the counting."""

from array import array
from collections.abc import Sequence
from random import Random
from time import perf_counter
from typing import NamedTuple

from webapp.bots.players import ForfeitError, Player
from webapp.rules.cells import Layout
from webapp.rules.ruleset import Rules
from webapp.rules.shots import Fleet, Shot


class Played(NamedTuple):
    fleet: Layout
    score: int
    shots: Sequence[Shot]  # Without the repeated and the illegal ones.
    move_seconds: Sequence[float]  # One for each move.
    forfeit: str | None = None  # Its cause.

    @property
    def wasted(self) -> int:
        return len(self.move_seconds) - len(self.shots)


def most_moves(rules: Rules) -> int:
    """Also the score of a game that is forfeited."""
    return 2 * rules.width * rules.height


def referee(player: Player, rules: Rules, layout: Layout, rng: Random) -> Played:
    """
    >>> from webapp.bots.players import Strategist
    >>> from webapp.rules.cells import Cell, Direction, Placement
    >>> from webapp.rules.ruleset import Ship
    >>> rules = Rules(5, 1, (Ship("Destroyer", 2),))
    >>> layout = (Placement(Cell(0, 2), Direction.ACROSS, 2),)
    >>> referee(Strategist("sweep"), rules, layout, Random(0)).score
    4
    """
    fleet, fired, shots, seconds = Fleet(rules, layout), 0, [], array("f")
    try:
        player.start(rules, rng)
        while fleet.mask & ~fired:
            if len(seconds) == most_moves(rules):
                raise ForfeitError(f"it used {len(seconds)} moves without winning")
            started = perf_counter()
            cell = player.choose()
            seconds.append(perf_counter() - started)
            answer = fleet.answer(cell, fired) if cell and cell in rules.grid else None
            if answer and not fired & rules.grid.bit(answer.cell):
                fired |= rules.grid.bit(answer.cell)
                shots.append(answer)
            player.hear(answer)
    except ForfeitError as forfeit:
        return Played(layout, most_moves(rules), shots, seconds, player.lost(str(forfeit)))
    player.won(len(seconds), layout)
    return Played(layout, len(seconds), shots, seconds)
