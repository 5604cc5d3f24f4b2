"""Reviews one side's shots. Each is judged only on what that side knew before the volley."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from random import Random
from typing import NamedTuple

from webapp.bots.odds.chances import HitChances, Method, chances_along, hit_chances
from webapp.bots.players import StrategyPlayer
from webapp.bots.referee import referee
from webapp.play.analysis.hints import Advice, advice_from
from webapp.rules.cells import Cell
from webapp.rules.game import other
from webapp.rules.match import Match
from webapp.rules.search.budget import Budget
from webapp.rules.search.deduction import could_hit
from webapp.rules.shots import Outcome, Shot
from webapp.rules.view import View
from webapp.storage.errors import UnavailableError
from webapp.storage.games.reviews import Judgement, Reviews, StoredReview, pack_heat, unpack_heat
from webapp.storage.games.store import SavedGame

# Raise this number when the figures or their stored form change. Cached reviews are then rebuilt.
METHOD = 1
STEPS_WORK = 650_000
ADMIRAL_WORK = 250_000
# A review looks at every position, so it uses a smaller table than a hint, and shares it among a
# run of misses. On a small board it does neither, because there a hint's table is mostly exact.
REVIEW_ENTRIES, MISSES_TOGETHER, SMALL_BOARD = 150_000, 20, 49
# A miss with an estimate below this may have had no chance at all, so the review tries to prove it.
SUSPECT = 0.02
# A miss with a lower chance than this hardly changes the chances of the other cells.
LONG_SHOT = 0.1
# Chances that differ by more than this never round to the same percentage.
NOTICEABLE = 0.01
# The review points out a shot whose chance was this far below the best.
COSTLY = 0.05


class Step(NamedTuple):
    number: int
    shot: Shot
    chance: float
    best_cell: Cell
    best_chance: float
    method: Method

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance

    @property
    def had_better_cell(self) -> bool:
        return self.cost > NOTICEABLE

    @property
    def is_costly(self) -> bool:
        return self.cost >= COSTLY


@dataclass(frozen=True)
class Review:
    steps: list[Step]
    heat_maps: list[str]  # The packed heat map before each shot.
    admiral_shots: int | None  # None until a page has asked for it.

    def advice(self, number: int) -> Advice:
        return Advice(unpack_heat(self.heat_maps[number - 1]), self.steps[number - 1].method)

    @property
    def hits(self) -> int:
        return sum(step.shot.outcome is not Outcome.MISS for step in self.steps)

    @property
    def expected_hits(self) -> float:
        return sum(step.chance for step in self.steps)

    @property
    def luck(self) -> float:
        return self.hits - self.expected_hits

    @property
    def accuracy(self) -> float | None:
        return accuracy_of(self.steps)

    @property
    def hopeless(self) -> list[Step]:
        return [step for step in self.steps if step.chance == 0]

    def next_costly(self, number: int) -> Step | None:
        """Returns the next costly shot after this one. After the last, it returns the first."""
        later_first = self.steps[number:] + self.steps[: number - 1]
        return next((step for step in later_first if step.is_costly), None)

    @property
    def rough(self) -> bool:
        return any(step.method is Method.ROUGH for step in self.steps)


def review_game(match: Match, side: int) -> Review:
    return Review(*judge_shots(match.game.views[side]), admiral_shots=None)


def with_admiral(review: Review, match: Match, side: int) -> Review:
    """Adds the number of shots that the admiral needs against the same fleet."""
    view, layout = match.game.views[side], match.game.layout(other(side)) or ()
    admiral = StrategyPlayer("admiral", budget=Budget(ADMIRAL_WORK - _rough_work(view)))
    needed = referee(admiral, view.rules, layout, Random(f"{match.seed} review")).score
    return replace(review, admiral_shots=needed)


def complete_review(begun: Review | None, match: Match, side: int, needs_admiral: bool) -> Review:
    review = begun or review_game(match, side)
    return with_admiral(review, match, side) if needs_admiral else review


def _rough_work(view: View) -> int:
    """Returns the work that rough estimates alone take. On a large board, that is most of it."""
    return len(view.shots) * view.rules.width * view.rules.height


def judge_shots(final: View) -> tuple[list[Step], list[str]]:
    """Returns a step for each shot, and the packed heat map before each shot."""
    steps: list[Step] = []
    heat_maps = []
    view, budget = View(final.rules), Budget(STEPS_WORK - _rough_work(final))
    ahead: list[HitChances] = []
    stale = True
    for turn, volley in enumerate(final.volleys):
        if stale and not ahead:
            ahead = _chances_ahead(view, final.volleys[turn : turn + MISSES_TOGETHER], budget)
        if ahead:
            advice = advice_from(ahead.pop(0))
        for cell, outcome, _ in volley:
            doubtful = advice.method is Method.CLOSE and 0 < advice.chance(cell) < SUSPECT
            if doubtful and outcome is Outcome.MISS and not could_hit(view, cell, budget):
                advice.heat[cell.row][cell.col] = 0
        for shot, best in zip(volley, _best_for_each(volley, advice), strict=True):
            chances = advice.chance(shot.cell), best, advice.chance(best)
            steps.append(Step(len(steps) + 1, shot, *chances, advice.method))
        heat_maps += [pack_heat(advice.heat)] * len(volley)
        for (row, col), *_ in volley:
            advice.heat[row][col] = 0
        stale = any(map(_changes_the_chances, steps[-len(volley) :]))
        view = view.after_volleys([volley])
    return steps, heat_maps


def _chances_ahead(
    view: View, coming: Sequence[Sequence[Shot]], budget: Budget
) -> list[HitChances]:
    """Returns the chances now and, if that is cheap, after each of the misses that come next."""
    grid = view.rules.grid
    if grid.width * grid.height <= SMALL_BOARD:
        return [hit_chances(view, budget)]
    misses = takewhile(lambda shots: all(each.outcome is Outcome.MISS for each in shots), coming)
    masks = [sum(grid.bit(shot.cell) for shot in shots) for shots in misses]
    return chances_along(view, masks, budget, REVIEW_ENTRIES)


def _best_for_each(volley: Sequence[Shot], advice: Advice) -> list[Cell]:
    """Pairs each shot of a volley with one of the likeliest cells.

    A shot at one of those cells is paired with itself. Among the others, the worst shot is paired
    with the best cell that was not chosen.
    """
    cells, best = [shot.cell for shot in volley], advice.likeliest(len(volley))
    instead = sorted((cell for cell in cells if cell not in best), key=advice.chance)
    swaps = dict(zip(instead, (cell for cell in best if cell not in cells), strict=True))
    return [swaps.get(cell, cell) for cell in cells]


def accuracy_of(steps: Sequence[Step]) -> float | None:
    """Returns the shots' chances as a percentage of the best chances that were available."""
    available = sum(step.best_chance for step in steps)
    return 100 * sum(step.chance for step in steps) / available if available else None


def _changes_the_chances(step: Step) -> bool:
    """Checks if the heat map must be worked out again after this shot.

    A miss that had no chance changes nothing. To save time on a rough map, every second long shot
    is skipped too.
    """
    long_shot = step.method is Method.ROUGH and step.chance < LONG_SHOT and step.number % 2 == 1
    return step.shot.outcome is not Outcome.MISS or not (step.chance == 0 or long_shot)


def cached_review(reviews: Reviews, saved: SavedGame, side: int) -> Review | None:
    view = saved.match.game.views[side]
    if (stored := reviews.load(saved.id, side, METHOD, view)) is None:
        return None
    steps = [
        Step(number, view.shots[number - 1], chance, best, best_chance, Method(method))
        for number, (chance, best, best_chance, method) in enumerate(stored.judgements, 1)
    ]
    return Review(steps, stored.heat_maps, stored.admiral_shots)


def cache_review(reviews: Reviews, saved: SavedGame, side: int, review: Review) -> None:
    judgements = [Judgement(*step[2:]) for step in review.steps]
    stored = StoredReview(review.admiral_shots, judgements, review.heat_maps)
    with suppress(UnavailableError):  # On a full disk, the review can still be shown.
        reviews.save(saved.id, side, METHOD, stored, review.accuracy)
