"""Places a fleet at random."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random

from webapp.rules.cells import Cell, Layout, Placement
from webapp.rules.errors import NoLayoutFoundError, NoRoomError
from webapp.rules.messages import Message, Plural
from webapp.rules.ruleset import Rules
from webapp.rules.search.budget import Budget, BudgetSpentError
from webapp.rules.search.packing import pack, room_in, room_needed

# After this many random ships, use the search. The Russian fleet needs about 16,000 on average.
MAX_DRAWS = 120_000
MOVES_PER_SHIP = 300


def random_layout(
    rules: Rules,
    rng: Random,
    fixed: Mapping[int, Placement] | None = None,
    budget: Budget | None = None,
) -> Layout:
    """Picks a layout uniformly at random. The `fixed` ships, which must be legal, do not move.

    If the board is too crowded for that, a search finds a layout and its ships are moved at random.
    """
    fixed = fixed or {}
    budget = budget or Budget()
    free = rules.grid.everywhere
    for placement in fixed.values():
        free &= ~rules.claim(rules.grid.place(placement))
    loose = sorted(set(range(len(rules.ships))) - set(fixed), key=lambda ship: -rules.sizes[ship])
    sizes = [rules.sizes[ship] for ship in loose]
    _check_room(rules)
    try:
        places = _draw_fleet(rules, sizes, free, rng, budget)
        if places is None:
            places = pack(rules, sizes, free, rng, budget)
            if places is None:
                names = [rules.ships[ship].name for ship in sorted(loose)]
                raise NoRoomError(
                    Message(
                        "There is no way to fit {ships} around the ships already placed.",
                        ships=names,
                    )
                    if fixed
                    else Message("There is no way to fit {ships} on this board.", ships=names)
                )
            places = _scatter(rules, places, free, rng)
    except BudgetSpentError:
        raise NoLayoutFoundError(
            Message("No way to fit these ships was found. Try a larger board or fewer ships.")
        ) from None
    placed = dict(zip(loose, map(rules.grid.placement, places), strict=True)) | dict(fixed)
    return tuple(placed[ship] for ship in range(len(rules.ships)))


def layout_keeping(
    rules: Rules, choices: Sequence[Mapping[int, Placement]], rng: Random, budget: Budget
) -> Layout:
    """Picks a layout around the first of these sets of ships that leaves room for the others."""
    *preferred, last = choices
    # The preferred sets share a part of the budget, so that the last one still has a fair chance.
    share = budget.left // 3
    trial = Budget(share)
    try:
        for fixed in preferred:
            with suppress(NoRoomError, NoLayoutFoundError):
                return random_layout(rules, rng, fixed, trial)
    finally:
        budget.left -= share - trial.left
    return random_layout(rules, rng, last, budget)


def rearranged(rules: Rules, layout: Layout, rng: Random) -> Layout:
    """Flips and shuffles a known layout. Use this when the search cannot find a new layout."""
    grid = rules.grid
    flip_rows, flip_cols, turn = (rng.random() < 0.5 for _ in range(3))

    def moved(cell: Cell) -> Cell:
        row = grid.height - 1 - cell.row if flip_rows else cell.row
        col = grid.width - 1 - cell.col if flip_cols else cell.col
        return Cell(col, row) if turn and grid.width == grid.height else Cell(row, col)

    places = [sum(grid.bit(moved(cell)) for cell in placement.cells) for placement in layout]
    return tuple(map(grid.placement, _scatter(rules, places, grid.everywhere, rng)))


def _check_room(rules: Rules) -> None:
    board = f"{rules.width}×{rules.height}"
    for name, size in rules.ships:
        if size > max(rules.width, rules.height):
            raise NoRoomError(
                Plural(
                    "{ship} is {count} square long and does not fit on a {board} board.",
                    "{ship} is {count} squares long and does not fit on a {board} board.",
                    count=size,
                    ship=name,
                    board=board,
                )
            )
    if sum(rules.sizes) > rules.width * rules.height:
        raise NoRoomError(
            Plural(
                "The ships need {count} square, and a {board} board has only {room}.",
                "The ships need {count} squares, and a {board} board has only {room}.",
                count=sum(rules.sizes),
                board=board,
                room=rules.width * rules.height,
            )
        )
    if room_needed(rules, rules.sizes) > room_in(rules, rules.grid.everywhere):
        raise NoRoomError(
            Message("A {board} board is too small to keep these ships from touching.", board=board)
        )


def _draw_fleet(
    rules: Rules, sizes: Sequence[int], free: int, rng: Random, budget: Budget
) -> list[int] | None:
    """Draws ships at random, and restarts on a clash. Redrawing only one ship would be biased."""
    grid = rules.grid
    # Use at most a quarter of the remaining budget, so that the search can still run.
    draws = min(MAX_DRAWS, max(len(sizes), budget.left // 4))
    blocked = grid.everywhere & ~free
    while draws > 0:
        taken = blocked
        places = []
        for size in sizes:
            place = grid.random_place(size, rng)
            if place & taken:
                break
            taken |= rules.claim(place)
            places.append(place)
        else:
            return places
        draws -= len(places) + 1
        budget.spend(len(places) + 1)
    return None


def _scatter(rules: Rules, places: Sequence[int], free: int, rng: Random) -> list[int]:
    """Moves ships to random free places, because the search packs them toward one corner."""
    places = list(places)
    occupied = sum(places)
    for _ in range(MOVES_PER_SHIP):
        for ship, old in enumerate(places):
            new = rules.grid.random_place(old.bit_count(), rng)
            if not new & ~free and not rules.claim(new) & (occupied ^ old):
                places[ship] = new
                occupied = occupied ^ old | new
    return places
