"""The ways that people hide fleets. The admiral expects these habits, and the hiders follow them.

A habit gives each place a weight. A layout's chance is proportional to the product of its places'
weights. Most weights are 0 or 1, but a habit that is only a preference may use other values. Keep
their mean near 1, because the counting treats a very small total as zero.

>>> grid = Grid(3, 3)
>>> (weight,) = HABITS["rim"].variants
>>> print(grid.draw(*(place for place in grid.places(3, grid.everywhere) if weight(grid, place))))
### --- #-- --#
--- --- #-- --#
--- ### #-- --#
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from webapp.bots.opponents.human_placement import APART, MAY_TOUCH, has_data_for, place_weight
from webapp.rules.cells import Direction
from webapp.rules.grid import Grid
from webapp.rules.ruleset import Rules

PlaceWeight = Callable[[Grid, int], float]


class Habit(NamedTuple):
    share: float  # The share of opponents with this habit. Its variants divide the share equally.
    variants: tuple[PlaceWeight, ...]  # A hider picks one variant for the whole fleet.
    apart: bool = False  # If True, no ships touch, even if the rules allow it.


def spaced(rules: Rules, apart: bool) -> Rules:
    """Returns the rules that a hider follows: with no-touch added if it keeps ships apart."""
    return replace(rules, no_touch=True) if apart else rules


def anywhere(_grid: Grid, _place: int) -> bool:
    return True


def on_the_rim(grid: Grid, place: int) -> bool:
    return not place & ~grid.rim


def reaching_the_rim(grid: Grid, place: int) -> bool:
    return bool(place & grid.rim)


def off_the_rim(grid: Grid, place: int) -> bool:
    return not place & grid.rim


def in_half(half: str) -> PlaceWeight:
    return lambda grid, place: not place & ~grid.halves[half]


def lying(way: Direction) -> PlaceWeight:
    """A one-cell ship lies in both directions."""
    return lambda grid, place: place.bit_count() == 1 or grid.placement(place).direction is way


# A larger share finds fleets with that habit sooner, and all other fleets later. Only the ratios
# between the shares matter.
HABITS = {
    "uniform": Habit(0.80, (anywhere,)),
    "apart": Habit(0.13, (anywhere,), apart=True),
    "rim": Habit(0.035, (on_the_rim,)),
    "moored": Habit(0.005, (reaching_the_rim,)),
    "inland": Habit(0.01, (off_the_rim,)),
    "half": Habit(0.012, tuple(map(in_half, ("top", "bottom", "left", "right")))),
    "parallel": Habit(0.008, tuple(map(lying, Direction))),
}
# These habits are expected only of a person. The habits above then divide the remaining share.
PEOPLE = {
    "people": Habit(0.4, (place_weight(MAY_TOUCH),)),
    "people-apart": Habit(0.3, (place_weight(APART),), apart=True),
}


def expected_habits(rules: Rules, is_person: bool) -> tuple[Habit, ...]:
    if not (is_person and has_data_for(rules)):
        return tuple(HABITS.values())
    left = 1 - sum(habit.share for habit in PEOPLE.values())
    rest = (habit._replace(share=habit.share * left) for habit in HABITS.values())
    return (*rest, *PEOPLE.values())
