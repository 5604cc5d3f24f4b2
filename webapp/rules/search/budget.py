"""A limit on the work of searches that can take exponential time."""

# One unit is about a microsecond. We count work, not time, so a seed always gives the same game.
REQUEST_WORK = 450_000


class BudgetSpentError(Exception):
    """The budget has run out. The search must stop and answer "unknown"."""


class Budget:
    """The work that one request may still do, shared by all of its searches."""

    def __init__(self, work: int = REQUEST_WORK) -> None:
        self.left = work

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise BudgetSpentError
