"""One game of one player against a hidden fleet. The referee does the counting."""

from array import array
from collections.abc import Sequence
from random import Random
from time import perf_counter
from typing import NamedTuple

from webapp.bots.players import ForfeitError, Player
from webapp.rules.cells import Cell, Layout
from webapp.rules.ruleset import Rules
from webapp.rules.shots import Fleet, Shot
from webapp.rules.view import View
from webapp.rules.volleys import shots_due


class Played(NamedTuple):
    fleet: Layout
    score: int
    view: View  # Without the repeated and the illegal shots.
    wasted: int  # How many of those there were.
    move_seconds: Sequence[float]  # One for each volley.
    forfeit: str | None = None  # Its cause.


def most_moves(rules: Rules) -> int:
    """Also the score of a game that is forfeited."""
    return 2 * rules.width * rules.height


def referee(player: Player, rules: Rules, layout: Layout, rng: Random) -> Played:
    """
    >>> from webapp.bots.players import StrategyPlayer
    >>> from webapp.rules.cells import Cell, Direction, Placement
    >>> from webapp.rules.ruleset import Ship
    >>> rules = Rules(5, 1, (Ship("Destroyer", 2),))
    >>> layout = (Placement(Cell(0, 2), Direction.ACROSS, 2),)
    >>> referee(StrategyPlayer("sweep"), rules, layout, Random(0)).score
    4
    """
    fleet, view, moves, seconds = Fleet(rules, layout), View(rules), 0, array("f")
    try:
        player.start(rules, rng)
        while not view.all_sunk:
            if moves >= most_moves(rules):
                raise ForfeitError(f"it used {moves} moves without winning")
            due, started = shots_due(view, len(rules.ships)), perf_counter()
            cells = player.choose(due)
            seconds.append(perf_counter() - started)
            answers, view = _answered(cells, fleet, view)
            moves += due
            player.hear(answers)
    except ForfeitError as forfeit:
        cause = player.lost(str(forfeit))
        return Played(layout, most_moves(rules), view, moves - len(view.shots), seconds, cause)
    player.won(moves, layout)
    return Played(layout, moves, view, moves - len(view.shots), seconds)


def _answered(
    cells: Sequence[Cell | None], fleet: Fleet, view: View
) -> tuple[list[Shot | None], View]:
    grid, fired, answers, new = view.rules.grid, view.fired, list[Shot | None](), []
    for cell in cells:
        answers.append(answer := fleet.answer(cell, fired) if cell and cell in grid else None)
        if answer and not fired & grid.bit(answer.cell):
            fired |= grid.bit(answer.cell)
            new.append(answer)
    return answers, view.after_volleys([tuple(new)] if new else [])
