"""Works out what a view proves about the hidden fleet."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, reduce
from operator import and_, or_
from random import Random

from webapp.rules.cells import Cell, Placement, format_cell
from webapp.rules.errors import RuleError
from webapp.rules.grid import bits, lowest
from webapp.rules.messages import Message, Plural
from webapp.rules.search.budget import Budget, BudgetSpentError
from webapp.rules.search.packing import pack
from webapp.rules.shots import Outcome, Shot
from webapp.rules.view import View
from webapp.rules.volleys import check_target

Candidates = Mapping[int, Sequence[int]]


def afloat_places(view: View, index: int, size: int, free: int) -> list[int]:
    """Returns the places through this hit where a ship could lie and still be afloat."""
    places = view.rules.grid.places_through(index, size, free & ~view.missed)
    return [place for place in places if place & ~view.hit and _obeys_no_touch(view, place)]


def _obeys_no_touch(view: View, place: int) -> bool:
    return not view.rules.claim(place) & view.hit & ~place


def named_places(view: View) -> dict[int, list[int]]:
    """Returns the possible places of each ship that an answer has named. Does not search."""
    rules = view.rules
    all_named = sum(view.named.values())
    candidates = {}
    for ship, cells in view.named.items():
        if ship in view.wrecks:
            places = [place for place in view.wrecks[ship] if _obeys_no_touch(view, place)]
        else:
            places = afloat_places(view, lowest(cells), rules.sizes[ship], rules.grid.everywhere)
        candidates[ship] = [place for place in places if place & all_named == cells]
    # Other ships cannot use the cells that one ship must cover. Repeat until nothing changes.
    narrowed = True
    while narrowed:
        narrowed = False
        sure = {ship: _shared_cells(places) for ship, places in candidates.items()}
        all_sure = reduce(or_, sure.values(), 0)
        for ship, places in candidates.items():
            denied = rules.claim(all_sure & ~sure[ship])
            kept = [place for place in places if not place & denied]
            narrowed |= len(kept) < len(places)
            candidates[ship] = kept
    return candidates


def _shared_cells(places: Sequence[int]) -> int:
    return reduce(and_, places) if places else 0


def wreckage(view: View) -> int:
    """Returns the hits that must be on sunk ships. Any other hit may be on a ship afloat."""
    sunk_cells = sum(view.rules.sizes[ship] for ship in view.wrecks)
    for cells in (view.hit, sum(view.named[ship] for ship in view.wrecks)):
        if cells.bit_count() == sunk_cells:
            return cells
    candidates = named_places(view)
    return reduce(or_, (_shared_cells(candidates[ship]) for ship in view.wrecks), 0)


def is_possible(view: View, budget: Budget, candidates: Candidates | None = None) -> bool:
    """Checks if any layout gives these answers. Raises BudgetSpentError if the budget runs out."""
    rules, everywhere = view.rules, view.rules.grid.everywhere
    candidates = candidates or named_places(view)
    named = sorted(candidates.values(), key=len)
    rng = Random(0)

    @cache
    def ways_to_cover(hit: int) -> list[int]:
        sizes = sorted(set(unnamed), reverse=True)
        return [place for size in sizes for place in afloat_places(view, hit, size, everywhere)]

    def place_named(done: int, free: int, unexplained: int, sizes: list[int]) -> bool:
        if done == len(named):
            return cover_hits(free, unexplained, sizes)
        budget.spend(2 + len(named[done]))
        return any(
            place_named(done + 1, free & ~rules.claim(place), unexplained & ~place, sizes)
            for place in named[done]
            if not place & ~free
        )

    def cover_hits(free: int, unexplained: int, sizes: list[int]) -> bool:
        if not unexplained:
            return pack(rules, sizes, free & ~view.fired, rng, budget) is not None
        if unexplained.bit_count() > sum(sizes) - len(sizes):
            return False
        # The hit with the fewest ways goes first, so that a dead end shows early.
        places = min(map(ways_to_cover, bits(unexplained)), key=len)
        budget.spend(5 + unexplained.bit_count() + len(places))
        for place in places:
            if not place & ~free and place.bit_count() in sizes:
                rest = sizes.copy()
                rest.remove(place.bit_count())
                if cover_hits(free & ~rules.claim(place), unexplained & ~place, rest):
                    return True
        return False

    unnamed = [size for ship, size in enumerate(rules.sizes) if ship not in candidates]
    return place_named(0, everywhere, view.hit, unnamed)


def proven_wrecks(view: View, budget: Budget) -> dict[int, Placement]:
    """Returns the sunk ships whose place is certain, as far as the budget allows a proof."""
    candidates = named_places(view)
    for ship in view.wrecks:
        if len(places := candidates[ship]) > 1:
            with suppress(BudgetSpentError):
                candidates[ship] = [
                    place
                    for place in places
                    if is_possible(view, budget, candidates | {ship: [place]})
                ]
    proven = [ship for ship in view.wrecks if len(candidates[ship]) == 1]
    return {ship: view.rules.grid.placement(candidates[ship][0]) for ship in proven}


def could_hit(view: View, cell: Cell, budget: Budget) -> bool:
    """Checks if a ship could cover this cell. Returns True if the budget runs out."""
    answers = [Shot(cell, Outcome.HIT), *(Shot(cell, Outcome.SUNK, ship) for ship in view.afloat)]
    try:
        return any(is_possible(view.after(answer), budget) for answer in answers)
    except BudgetSpentError:
        return True


def check_answer(view: View, shot: Shot, budget: Budget) -> View:
    """Returns the view with a reported answer added. Raises if the answer is proven impossible."""
    check_target(view.rules, view.fired, shot.cell)
    rules = view.rules
    after = view.after(shot)
    where = format_cell(shot.cell)
    if view.all_sunk:
        raise RuleError(Message("Every ship is already sunk."))
    if shot.ship is not None:
        name, size = rules.ships[shot.ship]
        if shot.ship in view.wrecks:
            raise RuleError(Message("{ship} is already sunk.", ship=name))
        if shot.outcome is Outcome.SUNK and not after.wrecks[shot.ship]:
            raise RuleError(
                Plural(
                    "{ship} cannot sink at {cell}: that takes {count} hit.",
                    "{ship} cannot sink at {cell}: that takes {count} hits in a line.",
                    count=size,
                    ship=name,
                    cell=where,
                )
            )
    if shot.outcome is not Outcome.MISS and not view.worth_firing & rules.grid.bit(shot.cell):
        raise RuleError(Message("A ship at {cell} would touch another ship.", cell=where))
    with suppress(BudgetSpentError):
        if not is_possible(after, budget):
            raise RuleError(_why_impossible(view, shot, where))
    return after


def _why_impossible(view: View, shot: Shot, cell: str) -> Message:
    if shot.outcome is Outcome.MISS:
        return Message(
            "{cell} cannot be a miss: every way to fit the fleet puts a ship there.", cell=cell
        )
    if shot.ship is None:
        return Message(
            "{cell} cannot be a hit, because no ship could lie there and stay afloat.", cell=cell
        )
    values = {"ship": view.rules.ships[shot.ship].name, "cell": cell}
    if shot.outcome is Outcome.SUNK:
        return Message(
            "If {ship} sank at {cell}, the other ships could not fit the earlier answers.", **values
        )
    return Message(
        "{cell} cannot be a hit, because no {ship} could lie there and stay afloat.", **values
    )
