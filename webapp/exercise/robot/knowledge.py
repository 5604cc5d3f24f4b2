"""What the robot knows about the server's fleet, which may differ from the fleet in the flags."""

from random import Random

from webapp.bots.shooting.strategies import STRATEGIES, Strategy
from webapp.exercise.board_flags import SHIPS
from webapp.exercise.protocol import format_cell
from webapp.rules.cells import Cell
from webapp.rules.ruleset import Rules
from webapp.rules.search.budget import Budget, BudgetSpentError
from webapp.rules.search.deduction import is_possible, wreckage
from webapp.rules.shots import Outcome, Shot
from webapp.rules.view import View

CHECK_WORK = 20_000  # The search budget for checking that the answers are possible.


class ContradictionError(Exception):
    """No fleet could have given the server's answers."""


class Knowledge:
    """Assumes the expected fleet until the answers rule it out, and then the classic fleet.

    If neither fits, the robot still wins: it fires around its hits until the server reports a win.
    """

    def __init__(self, rules: Rules) -> None:
        self.view = View(rules)
        self.knows_fleet = True
        self._fallbacks = [] if rules.ships == SHIPS else [Rules(rules.width, rules.height, SHIPS)]
        self._answers: list[tuple[Cell, Outcome, str | None]] = []
        self._sunk: set[str] = set()
        self.names = [ship.name for ship in (*rules.ships, *SHIPS)]

    @property
    def all_sunk(self) -> bool:
        return self.knows_fleet and self.view.all_sunk

    @property
    def may_be_over(self) -> bool:
        """Checks if the last shot sank a ship, and nothing shows that another ship is afloat."""
        if not self._answers or self._answers[-1][1] is not Outcome.SUNK:
            return False
        if not self.knows_fleet:
            return all(name in self._sunk for _, _, name in self._answers if name)
        # A ship of one cell sinks at its first hit; any other would have been damaged by now.
        sizes = [self.view.rules.sizes[ship] for ship in self.view.afloat]
        return sizes != [1] and wreckage(self.view) == self.view.hit

    def choose(self, strategy: Strategy, rng: Random) -> Cell:
        if not self.view.worth_firing:
            raise ContradictionError("every cell has been fired at, and it has announced no win")
        if not self.knows_fleet and strategy not in (STRATEGIES["sweep"], STRATEGIES["random"]):
            strategy = STRATEGIES["hunt"]
        return next(strategy(self.view, rng, Budget()))

    def learn(self, cell: Cell, outcome: Outcome, name: str | None) -> None:
        if name:
            self._check(cell, outcome, name)
        self._answers.append((cell, outcome, name))
        if not self.knows_fleet:
            self.view = self.view.after(_unnamed(cell, outcome))
        elif view := _with_answers(self.view, self._answers[-1:]):
            self.view = view
        else:
            self.reject_fleet()

    def reject_fleet(self) -> None:
        """Stops assuming the current fleet, and tries the next guess."""
        while self._fallbacks:
            view = _with_answers(View(self._fallbacks.pop()), self._answers)
            if view and not view.all_sunk:
                self.view = view
                return
        self.knows_fleet = False
        shots = [_unnamed(cell, outcome) for cell, outcome, _ in self._answers]
        self.view = View(self.view.rules).after(*shots)

    def _check(self, cell: Cell, outcome: Outcome, name: str) -> None:
        """Raises ContradictionError if a ship is hit after it sank, or if it is not straight."""
        if name in self._sunk:
            raise ContradictionError(f"{name} was sunk, and then hit again at {format_cell(cell)}")
        earlier = [hit for hit, _, ship in self._answers if ship == name]
        if all(len(set(axis)) > 1 for axis in zip(cell, *earlier, strict=True)):
            raise ContradictionError(f"the hits on {name} are not in one line")
        if outcome is Outcome.SUNK:
            self._sunk.add(name)


def _unnamed(cell: Cell, outcome: Outcome) -> Shot:
    return Shot(cell, Outcome.MISS if outcome is Outcome.MISS else Outcome.HIT)


def _with_answers(view: View, answers: list[tuple[Cell, Outcome, str | None]]) -> View | None:
    """Adds the answers to the view. Returns None if its fleet could not have given them."""
    numbers = {ship.name: number for number, ship in enumerate(view.rules.ships)}
    for cell, outcome, name in answers:
        if (name is None and outcome is Outcome.SUNK) or (name is not None and name not in numbers):
            return None
        view = view.after(Shot(cell, outcome, numbers.get(name or "")))
    try:
        return view if is_possible(view, Budget(CHECK_WORK)) else None
    except BudgetSpentError:
        return view
