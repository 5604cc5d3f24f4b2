"""People's ways to hide a fleet, to measure the bots against."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate
from random import Random

from webapp.bots.hiding.evasion import hide_well
from webapp.bots.opponents.habits import HABITS, PEOPLE, Habit, PlaceWeight, anywhere, spaced
from webapp.bots.opponents.human_placement import figures_apply
from webapp.rules.cells import Cell, Layout
from webapp.rules.errors import NoLayoutFoundError, RuleError
from webapp.rules.grid import Grid
from webapp.rules.ruleset import Rules
from webapp.rules.search.placing import random_layout

Hider = Callable[[Rules, Random], Layout]

MAX_TRIES = 200_000


def hide_by_habit(habit: Habit, rules: Rules, rng: Random) -> Layout:
    """A layout, as likely as the product of its places' weights under one of the variants.

    >>> rules = Rules()
    >>> layout = hide_by_habit(HABITS["parallel"], rules, Random(0))
    >>> len({placement.direction for placement in layout})
    1
    """
    rules = spaced(rules, habit.apart)
    weight = rng.choice(habit.variants) if len(habit.variants) > 1 else habit.variants[0]
    if weight is anywhere:
        return random_layout(rules, rng)  # Which also copes with tight boards.
    ships = [_weighted_places(rules, size, weight) for size in rules.sizes]
    for _ in range(MAX_TRIES if all(ship.places for ship in ships) else 0):
        fleet, taken = [], 0
        for ship in ships:
            place = ship.draw(rng)
            if place & taken:
                break  # Start over: drawing only this ship again would favour some layouts.
            fleet.append(place)
            taken |= rules.claim(place)
        else:
            return tuple(map(rules.grid.placement, fleet))
    raise NoLayoutFoundError("No arrangement of this fleet was found that keeps to the habit.")


class _WeightedPlaces:
    """The places that a habit allows one ship."""

    def __init__(self, grid: Grid, size: int, weight: PlaceWeight) -> None:
        self.places = [place for place in grid.places(size, grid.everywhere) if weight(grid, place)]
        weights = [weight(grid, place) for place in self.places]
        self.running_totals = list(accumulate(weights)) if len(set(weights)) > 1 else None

    def draw(self, rng: Random) -> int:
        # `choices` would serve for equal weights too, but would give each seed another fleet.
        if self.running_totals is None:
            return rng.choice(self.places)
        return rng.choices(self.places, cum_weights=self.running_totals)[0]


@lru_cache(maxsize=32)
def _weighted_places(rules: Rules, size: int, weight: PlaceWeight) -> _WeightedPlaces:
    return _WeightedPlaces(rules.grid, size, weight)


def clustered(rules: Rules, rng: Random) -> Layout:
    """Every ship touches another, at a side or a corner.

    Weights on single places cannot say that, so it is not among the admiral's habits.
    """
    grid = rules.grid
    for _ in range(MAX_TRIES // 100):
        layout = random_layout(rules, rng)
        places = [grid.place(placement) for placement in layout]
        if all(grid.around(place) & (sum(places) - place) for place in places):
            return layout
    raise NoLayoutFoundError("No arrangement of this fleet was found in which the ships touch.")


def _keeping_to(habit: str) -> Hider:
    return partial(hide_by_habit, HABITS[habit])


def _as_people(habit: str, rules: Rules, rng: Random) -> Layout:
    if not figures_apply(rules):
        raise RuleError("It knows only the classic fleet on 10×10.")
    return hide_by_habit(PEOPLE[habit], rules, rng)


def _only_where(likes: Callable[[Grid, Cell], bool]) -> Hider:
    def weight(grid: Grid, place: int) -> bool:
        return all(likes(grid, cell) for cell in grid.cells(place))

    return partial(hide_by_habit, Habit(0, (weight,)))


def _in_a_corner(grid: Grid, cell: Cell) -> bool:
    """The top right quarter, or the bottom left."""
    return (cell.row < grid.height // 2) != (cell.col < grid.width // 2)


def _on_the_diagonal(grid: Grid, cell: Cell) -> bool:
    return abs(cell.row / grid.height - cell.col / grid.width) < 0.25


def _on_a_stripe(_grid: Grid, cell: Cell) -> bool:
    return cell.row % 2 == 1


# What `battleship bench --hider` offers, in this order.
HIDERS: dict[str, Hider] = {
    "uniform": _keeping_to("uniform"),
    "apart": _keeping_to("apart"),
    "rim": _keeping_to("rim"),
    "clustered": clustered,
    "half": _keeping_to("half"),
    "inland": _keeping_to("inland"),
    "parallel": _keeping_to("parallel"),
    "admiral": hide_well,
    "people": partial(_as_people, "people"),
    "people-apart": partial(_as_people, "people-apart"),
    # The admiral's list lacks these three, so they show what it can learn.
    "corners": _only_where(_in_a_corner),
    "diagonal": _only_where(_on_the_diagonal),
    "stripes": _only_where(_on_a_stripe),
}
