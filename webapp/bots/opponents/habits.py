"""The ways that people hide fleets: what the admiral expects, and what the bench's hiders do.

A habit gives each place a weight, and a layout is as likely as the product of its places' weights.
Most of these are 0 or 1, but a habit that only leans one way may use any others. Keep their
mean near 1, as the counting takes a very small total for none.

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

from webapp.bots.opponents import human_placement
from webapp.rules.grid import Grid
from webapp.rules.ruleset import Rules

PlaceWeight = Callable[[Grid, int], float]


class Habit(NamedTuple):
    share: float  # Of all opponents, before the first shot. Its variants divide it equally.
    variants: tuple[PlaceWeight, ...]  # A hider picks one for the whole fleet.
    apart: bool = False  # No ships touch, even where the rules would let them.


def spaced(rules: Rules, apart: bool) -> Rules:
    """The rules that a hider keeps to."""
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


def across(grid: Grid, place: int) -> bool:
    return grid.lies_along(place, grid.across)


def down(grid: Grid, place: int) -> bool:
    return grid.lies_along(place, grid.down)


# Each share is a trade: a larger one finds that habit sooner and every other fleet later.
# Only their ratios matter.
HABITS = {
    "uniform": Habit(0.80, (anywhere,)),
    "apart": Habit(0.13, (anywhere,), apart=True),
    "rim": Habit(0.035, (on_the_rim,)),
    "moored": Habit(0.005, (reaching_the_rim,)),
    "inland": Habit(0.01, (off_the_rim,)),
    "half": Habit(0.012, tuple(map(in_half, ("top", "bottom", "left", "right")))),
    "parallel": Habit(0.008, (across, down)),
}
# Of a person, these are expected, and the habits above divide what is left.
PEOPLE = {
    "people": Habit(0.4, (human_placement.liking(human_placement.MAY_TOUCH),)),
    "people-apart": Habit(0.3, (human_placement.liking(human_placement.APART),), apart=True),
}


def expected_habits(rules: Rules, is_person: bool) -> tuple[Habit, ...]:
    if not (is_person and human_placement.figures_apply(rules)):
        return tuple(HABITS.values())
    left = 1 - sum(habit.share for habit in PEOPLE.values())
    rest = (habit._replace(share=habit.share * left) for habit in HABITS.values())
    return (*rest, *PEOPLE.values())
