"""A cap on searches that can take exponential time."""

# A unit is roughly a microsecond. Counting work, not time, lets a seed repeat its game.
REQUEST_WORK = 450_000


class BudgetSpentError(Exception):
    """The search must stop and give its third answer: "unknown"."""


class Budget:
    """The work that one request may still do, shared by all of its searches."""

    def __init__(self, work: int = REQUEST_WORK) -> None:
        self.left = work

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise BudgetSpentError
