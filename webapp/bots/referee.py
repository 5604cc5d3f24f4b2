"""Runs one game of one player against a hidden fleet, and counts the moves."""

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


class PlayedGame(NamedTuple):
    fleet: Layout
    score: int
    view: View  # Repeated and illegal shots are left out.
    wasted: int  # The number of repeated and illegal shots.
    move_seconds: Sequence[float]  # The time taken to choose each volley.
    forfeit: str | None = None  # Why the player forfeited, if it did.


def referee(player: Player, rules: Rules, layout: Layout, rng: Random) -> PlayedGame:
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
    max_moves = 2 * rules.width * rules.height  # This is also the score of a forfeited game.
    try:
        player.start(rules, rng)
        while not view.all_sunk:
            if moves >= max_moves:
                raise ForfeitError(f"it used {moves} moves without winning")
            due, started = shots_due(view, len(rules.ships)), perf_counter()
            cells = player.choose(due)
            seconds.append(perf_counter() - started)
            answers, view = _answer_volley(cells, fleet, view)
            moves += due
            player.hear(answers)
    except ForfeitError as forfeit:
        cause = player.lost(str(forfeit))
        return PlayedGame(layout, max_moves, view, moves - len(view.shots), seconds, cause)
    player.won(moves, layout)
    return PlayedGame(layout, moves, view, moves - len(view.shots), seconds)


def _answer_volley(
    cells: Sequence[Cell | None], fleet: Fleet, view: View
) -> tuple[list[Shot | None], View]:
    grid, fired, answers, new = view.rules.grid, view.fired, list[Shot | None](), []
    for cell in cells:
        answers.append(answer := fleet.answer(cell, fired) if cell and cell in grid else None)
        if answer and not fired & grid.bit(answer.cell):
            fired |= grid.bit(answer.cell)
            new.append(answer)
    return answers, view.after_volleys([tuple(new)] if new else [])
