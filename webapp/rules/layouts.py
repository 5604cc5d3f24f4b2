"""Checks that ships are placed legally."""

from collections.abc import Callable, Mapping

from webapp.rules.cells import Cell, Layout, Placement, format_cell
from webapp.rules.errors import RuleError
from webapp.rules.grid import lowest
from webapp.rules.messages import Message
from webapp.rules.ruleset import Rules


def layout_faults(
    rules: Rules, placed: Mapping[int, Placement], spell: Callable[[Cell], str] = format_cell
) -> dict[int, Message]:
    """Returns a message for each badly placed ship.

    If two ships clash, the one that comes later in `placed` gets the message.
    """
    grid = rules.grid
    faults = {}
    places: dict[int, int] = {}
    for ship, placement in placed.items():
        name = rules.ships[ship].name
        if placement.start not in grid or placement.cells[-1] not in grid:
            last = spell(Cell(rules.height - 1, rules.width - 1))
            faults[ship] = (
                Message("{ship} runs off the board, which ends at {cell}.", ship=name, cell=last)
                if placement.start in grid
                else Message(
                    "{ship} starts off the board, which ends at {cell}.", ship=name, cell=last
                )
            )
            continue
        place = grid.place(placement)
        claim = rules.claim(place)
        for other, other_place in places.items():
            if claim & other_place:
                where = spell(grid.cell(lowest(place & other_place or claim & other_place)))
                values = {"ship": name, "other": rules.ships[other].name, "cell": where}
                faults[ship] = (
                    Message("{ship} overlaps {other} at {cell}.", **values)
                    if place & other_place
                    else Message("{ship} touches {other} at {cell}.", **values)
                )
                break
        else:
            places[ship] = place
    return faults


def fitting(rules: Rules, placed: Mapping[int, Placement]) -> dict[int, Placement]:
    """Returns the ships that fit. If two ships clash, the earlier one in `placed` stays."""
    faults = layout_faults(rules, placed)
    return {ship: placement for ship, placement in placed.items() if ship not in faults}


def check_layout(rules: Rules, layout: Layout) -> None:
    if tuple(placement.size for placement in layout) != rules.sizes:
        raise RuleError(Message("The layout does not hold the fleet's ships."))
    for fault in layout_faults(rules, dict(enumerate(layout))).values():
        raise RuleError(fault)
