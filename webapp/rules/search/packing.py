"""A backtracking search that fits ships into the free cells."""

from collections.abc import Sequence
from random import Random

from webapp.rules.grid import lowest
from webapp.rules.ruleset import Rules
from webapp.rules.search.budget import Budget, BudgetSpentError

FIRST_ATTEMPT_STEPS = 60


def pack(
    rules: Rules, sizes: Sequence[int], free: int, rng: Random, budget: Budget
) -> list[int] | None:
    """Returns a place within `free` for each size, in order, or None if the ships cannot fit."""
    search = _Search(rules, rng, budget)
    steps = FIRST_ATTEMPT_STEPS
    while True:
        # A bad early choice can take very long to undo, so restart with a higher step limit.
        steps += steps // 8
        search.steps = Budget(steps)
        try:
            places = search.fill(tuple(sorted(sizes)), free)
        except BudgetSpentError:
            if budget.left < 0:
                raise
            continue
        if places is None:
            return None
        by_size: dict[int, list[int]] = {}
        for place in places:
            by_size.setdefault(place.bit_count(), []).append(place)
        return [by_size[size].pop() for size in sizes]


def room_needed(rules: Rules, sizes: Sequence[int]) -> int:
    """Counts the cells needed. With no-touch, each ship needs a margin to its right and below."""
    return 2 * (sum(sizes) + len(sizes)) if rules.no_touch else sum(sizes)


def room_in(rules: Rules, cells: int) -> int:
    return (rules.grid.with_margin(cells) if rules.no_touch else cells).bit_count()


class _Search:
    """Tries each ship that could start at the first usable cell, then tries water there."""

    def __init__(self, rules: Rules, rng: Random, budget: Budget) -> None:
        self.rules = rules
        self.rng = rng
        self.budget = budget
        self.steps = Budget(0)  # The steps that the current attempt may still take.
        self.dead_ends: set[tuple[tuple[int, ...], int]] = set()

    def fill(self, sizes: tuple[int, ...], free: int) -> list[int] | None:
        if not sizes:
            return []
        needed = room_needed(self.rules, sizes)
        tried = []
        while (sizes, free) not in self.dead_ends:
            tried.append((sizes, free))
            free, choices = self._next_choices(sizes, free)
            if room_in(self.rules, free) < needed:
                break
            for place in choices:
                rest = list(sizes)
                rest.remove(place.bit_count())
                found = self.fill(tuple(rest), free & ~self.rules.claim(place))
                if found is not None:
                    return [place, *found]
            free &= free - 1  # The first cell stays water.
        self.dead_ends.update(tried)
        return None

    def _next_choices(self, sizes: tuple[int, ...], free: int) -> tuple[int, list[int]]:
        """Returns the cells that a ship could still use, and the places that start at the first."""
        self.steps.spend(1)
        kinds = sorted(set(sizes))
        self.budget.spend(10 + 2 * sum(kinds) + free.bit_length() // 100)
        grid = self.rules.grid
        usable = 0
        shapes = []
        for size in kinds:
            fits = [(step, grid.starts(free, size, step)) for step in grid.steps(size)]
            if not any(found for _, found in fits):
                return 0, []
            for step, found in fits:
                shapes.append((size, step, found))
                if size == kinds[0]:  # The smallest ship can use any cell that a larger one can.
                    usable |= grid.covered_from(found, size, step)
        first = lowest(usable)
        choices = [grid.line(first, size, step) for size, step, fit in shapes if fit >> first & 1]
        # Prefer long ships first, because short ships are better at filling the last gaps.
        choices.sort(key=lambda place: -place.bit_count() * self.rng.random())
        return usable, choices
