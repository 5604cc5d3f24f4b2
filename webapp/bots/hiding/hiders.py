"""Ways to hide a fleet as people do. The bench measures the bots against these hiders."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate
from random import Random

from webapp.bots.hiding.evasion import hide_well
from webapp.bots.opponents.habits import HABITS, PEOPLE, Habit, PlaceWeight, anywhere, spaced
from webapp.bots.opponents.human_placement import has_data_for
from webapp.rules.cells import Cell, Layout
from webapp.rules.errors import NoLayoutFoundError, RuleError
from webapp.rules.grid import Grid
from webapp.rules.messages import Message
from webapp.rules.ruleset import Rules
from webapp.rules.search.placing import random_layout

Hider = Callable[[Rules, Random], Layout]

MAX_TRIES = 200_000


def hide_by_habit(habit: Habit, rules: Rules, rng: Random) -> Layout:
    """Picks one of the habit's variants, then draws a layout by that variant's weights.

    >>> rules = Rules()
    >>> layout = hide_by_habit(HABITS["parallel"], rules, Random(0))
    >>> len({placement.direction for placement in layout})
    1
    """
    rules = spaced(rules, habit.apart)
    weight = rng.choice(habit.variants) if len(habit.variants) > 1 else habit.variants[0]
    if weight is anywhere:
        return random_layout(rules, rng)  # This also works on crowded boards.
    ships = [_weighted_places(rules, size, weight) for size in rules.sizes]
    for _ in range(MAX_TRIES if all(places for places, _ in ships) else 0):
        fleet, taken = [], 0
        for places, totals in ships:
            # `choices` would work for equal weights too, but would change the fleet of each seed.
            place = rng.choices(places, cum_weights=totals)[0] if totals else rng.choice(places)
            if place & taken:
                break  # Restart, because drawing only this ship again would favour some layouts.
            fleet.append(place)
            taken |= rules.claim(place)
        else:
            return tuple(map(rules.grid.placement, fleet))
    raise NoLayoutFoundError(
        Message("No arrangement of this fleet was found that keeps to the habit.")
    )


@lru_cache(maxsize=32)
def _weighted_places(rules: Rules, size: int, weight: PlaceWeight) -> tuple[list[int], list[float]]:
    """Returns the places that a habit allows, and their cumulative weights unless all are equal."""
    grid = rules.grid
    places = [place for place in grid.places(size, grid.everywhere) if weight(grid, place)]
    weights = [weight(grid, place) for place in places]
    return places, list(accumulate(weights)) if len(set(weights)) > 1 else []


def clustered(rules: Rules, rng: Random) -> Layout:
    """Returns a layout in which every ship touches another, at a side or a corner.

    Weights on single places cannot express this, so it is not one of the admiral's habits.
    """
    grid = rules.grid
    for _ in range(MAX_TRIES // 100):
        layout = random_layout(rules, rng)
        places = [grid.place(placement) for placement in layout]
        if all(grid.around(place) & (sum(places) - place) for place in places):
            return layout
    raise NoLayoutFoundError(
        Message("No arrangement of this fleet was found in which the ships touch.")
    )


def _as_people(habit: str, rules: Rules, rng: Random) -> Layout:
    if not has_data_for(rules):
        raise RuleError(Message("It knows only the classic fleet on 10×10."))
    return hide_by_habit(PEOPLE[habit], rules, rng)


def _only_where(allows: Callable[[Grid, Cell], bool]) -> Hider:
    def weight(grid: Grid, place: int) -> bool:
        return all(allows(grid, cell) for cell in grid.cells(place))

    return partial(hide_by_habit, Habit(0, (weight,)))


def _in_a_corner(grid: Grid, cell: Cell) -> bool:
    """Checks if the cell is in the top right or the bottom left quarter of the board."""
    return (cell.row < grid.height // 2) != (cell.col < grid.width // 2)


def _on_the_diagonal(grid: Grid, cell: Cell) -> bool:
    return abs(cell.row / grid.height - cell.col / grid.width) < 0.25


def _on_a_stripe(_grid: Grid, cell: Cell) -> bool:
    return cell.row % 2 == 1


# `battleship bench --hider` offers these hiders, in this order.
HIDERS: dict[str, Hider] = {
    "uniform": partial(hide_by_habit, HABITS["uniform"]),
    "apart": partial(hide_by_habit, HABITS["apart"]),
    "rim": partial(hide_by_habit, HABITS["rim"]),
    "clustered": clustered,
    "half": partial(hide_by_habit, HABITS["half"]),
    "inland": partial(hide_by_habit, HABITS["inland"]),
    "parallel": partial(hide_by_habit, HABITS["parallel"]),
    "admiral": hide_well,
    "people": partial(_as_people, "people"),
    "people-apart": partial(_as_people, "people-apart"),
    # These three are not in HABITS, so they show what the admiral can learn.
    "corners": _only_where(_in_a_corner),
    "diagonal": _only_where(_on_the_diagonal),
    "stripes": _only_where(_on_a_stripe),
}
