"""Plays one game against the server that is being checked, whose fleet is known."""

from collections.abc import Iterable, Iterator

from webapp.exercise.conventions import Slip
from webapp.exercise.protocol import WIN, format_answer
from webapp.exercise.server_check.conversation import Conversation
from webapp.exercise.server_check.server_under_test import CheckFailedError, ServerUnderTest
from webapp.rules.cells import Cell
from webapp.rules.shots import Fleet

WATER_SHOTS = 3


def shots_for(fleet: Fleet) -> Iterator[Cell]:
    """Yields misses, then each ship's cells. It repeats shots at water, ships and a sunk ship."""
    grid = fleet.rules.grid
    water = list(grid.cells(grid.beside(fleet.mask) & ~fleet.mask))
    yield from (*water[:: len(water) // WATER_SHOTS], water[0])
    *earlier, last = sorted(fleet.layout, key=lambda ship: -ship.size)
    for number, ship in enumerate(earlier):
        first, *rest, end = ship.cells
        repeats = [first] * ship.size if number == 0 else [first]
        yield from (end, first, *repeats, *rest, *([end] if number == 0 else []))
    yield from (last.cells[0], *last.cells)


def play_to_a_win(server: ServerUnderTest, flags: str, fleet: Fleet) -> list[Slip]:
    """Returns the slips that did not prevent a win. Raises CheckFailedError for a wrong answer."""
    try:
        return _play(server, flags, fleet, shots_for(fleet))
    except CheckFailedError as failure:
        if len(set(failure.typed)) == len(failure.typed):
            raise
    return [*_play(server, flags, fleet, dict.fromkeys(shots_for(fleet))), Slip.REPEATS]


def _play(server: ServerUnderTest, flags: str, fleet: Fleet, shots: Iterable[Cell]) -> list[Slip]:
    flags, rules, fired, typed = f"{flags} --play", fleet.rules, 0, []
    with server.start(flags) as program:
        conversation = Conversation(program, server, [ship.name for ship in rules.ships])
        for cell in shots:
            shot, bit = fleet.answer(cell, fired), rules.grid.bit(cell)
            repeated, fired = fired & bit, fired | bit
            name = None if shot.ship is None else rules.ships[shot.ship].name
            typed.append(server.shot(cell))
            if repeated:
                expected = "no new damage, as this cell was fired at before"
                right = conversation.repeat(typed[-1], shot.outcome)
            elif fleet.mask & ~fired:
                expected = format_answer(rules, shot)
                right = conversation.fire(typed[-1], shot.outcome, name)
            else:
                expected = f"{format_answer(rules, shot)}\n{WIN}"
                right = conversation.win(typed[-1])
            if not right:
                raise CheckFailedError(
                    server.command(flags), expected, conversation.last_output(), typed
                )
    return conversation.slips
