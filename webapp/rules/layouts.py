"""Checks that ships are placed legally."""

from collections.abc import Callable, Mapping

from webapp.rules.cells import Cell, Layout, Placement, format_cell
from webapp.rules.errors import RuleError
from webapp.rules.grid import lowest
from webapp.rules.ruleset import Rules


def layout_faults(
    rules: Rules, placed: Mapping[int, Placement], spell: Callable[[Cell], str] = format_cell
) -> dict[int, str]:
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
                f"{name} runs off the board, which ends at {last}."
                if placement.start in grid
                else f"{name} starts off the board, which ends at {last}."
            )
            continue
        place = grid.place(placement)
        claim = rules.claim(place)
        for other, other_place in places.items():
            if claim & other_place:
                obstacle = rules.ships[other].name
                where = spell(grid.cell(lowest(place & other_place or claim & other_place)))
                faults[ship] = (
                    f"{name} overlaps {obstacle} at {where}."
                    if place & other_place
                    else f"{name} touches {obstacle} at {where}."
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
        raise RuleError("The layout does not hold the fleet's ships.")
    for fault in layout_faults(rules, dict(enumerate(layout))).values():
        raise RuleError(fault)
