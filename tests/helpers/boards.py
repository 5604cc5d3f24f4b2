"""Boards drawn in text, random positions, and a brute force that shares no logic with the rules."""

from collections import Counter
from itertools import product
from random import Random
from string import ascii_lowercase

from hypothesis import strategies as st

from webapp.rules.cells import Cell, Direction, Placement, parse_cell
from webapp.rules.errors import NoRoomError
from webapp.rules.game import Game
from webapp.rules.ruleset import Rules, Ship, Turn
from webapp.rules.search.placing import random_layout


def fleet(*sizes):
    return tuple(Ship(chr(ord("a") + number), size) for number, size in enumerate(sizes))


def drawn(picture, **options):
    """Rules and a layout from rows such as "aa. ..b"."""
    rows = picture.split()
    layout = []
    for letter in sorted(set("".join(rows)) - {"."}):
        cells = [Cell(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == letter]
        way = Direction.ACROSS if cells[0].row == cells[-1].row else Direction.DOWN
        layout.append(Placement(cells[0], way, len(cells)))
    ships = fleet(*(placement.size for placement in layout))
    return Rules(len(rows[0]), len(rows), ships, **options), tuple(layout)


def view_after(picture, shots, **options):
    rules, layout = drawn(picture, **options)
    return Game.solo(rules, layout).replay(zip(map(parse_cell, shots.split()))).views[0]


def all_cells(rules):
    return [Cell(*cell) for cell in product(range(rules.height), range(rules.width))]


def clash(one, other, no_touch):
    reach = 1 if no_touch else 0
    return any(abs(a[0] - b[0]) <= reach and abs(a[1] - b[1]) <= reach for a in one for b in other)


def every_layout(rules):
    """Each is a tuple of sets of cells."""
    board = set(all_cells(rules))
    layouts = [()]
    for size in rules.sizes:
        lines = {
            frozenset((row + down * step, col + (1 - down) * step) for step in range(size))
            for row, col in board
            for down in (0, 1)
        }
        layouts = [
            (*layout, line)
            for line in lines
            if line <= board
            for layout in layouts
            if not any(clash(line, ship, rules.no_touch) for ship in layout)
        ]
    return layouts


def answers(rules, ships, cells):
    fired = set()
    for cell in cells:
        fired.add(cell)
        ship = next((number for number, line in enumerate(ships) if cell in line), None)
        if ship is None:
            yield cell, "miss", None
        elif ships[ship] <= fired:
            yield cell, "sunk", ship
        else:
            yield cell, "hit", ship if rules.name_hits else None


def fitting(view, layouts):
    cells = [shot.cell for shot in view.shots]
    return [
        ships
        for ships in layouts
        if all(a == b for a, b in zip(answers(view.rules, ships, cells), view.shots, strict=True))
    ]


def true_chances(view, layouts):
    fits, fired = fitting(view, layouts), {shot.cell for shot in view.shots}
    return {
        cell: sum(any(cell in ship for ship in ships) for ships in fits) / len(fits)
        for cell in all_cells(view.rules)
        if cell not in fired
    }


def random_views(rules, seed):
    """The view before each volley of one game, fired at random."""
    rng = Random(seed)
    game = Game.solo(rules, random_layout(rules, rng))
    cells, due = rng.sample(all_cells(rules), rules.width * rules.height), game.shots_due(0)
    for first in range(0, len(cells), due):
        if game.winner is not None:
            return
        yield game.views[0]
        game = game.replay([tuple(sorted(cells[first : first + due]))])


def _fits(rules):
    try:
        return random_layout(rules, Random(0))
    except NoRoomError:
        return False


def any_rules(side=7, ships=4):
    fleets = st.lists(st.integers(1, 4), min_size=1, max_size=ships).map(
        lambda sizes: fleet(*sizes)
    )
    sides, turns = st.integers(1, side), st.sampled_from(Turn)
    return st.builds(Rules, sides, sides, fleets, st.booleans(), turns, st.booleans())


playable_rules = any_rules().filter(_fits)
seeds = st.integers(0, 10**6)


def is_valid_file(text):
    """The format's rules, with nothing of the product's."""
    letters, sizes, *rows = [line.split() for line in text.splitlines() if line] + [[]] * 2
    rows = ["".join(row) for row in rows if row]
    lines = rows + ["".join(column) for column in zip(*rows, strict=False)]
    if len(sizes) != len(letters) or not set(sizes) <= {str(size) for size in range(1, 11)}:
        return False
    fleet = dict(zip(letters, map(int, sizes), strict=True))
    return (
        {len(row) for row in rows} == {len(rows)}
        and len(rows) <= 10
        and len(fleet) == len(letters) == len(set(letters) & set(ascii_lowercase))
        and Counter("".join(rows).replace(".", "")) == fleet
        and all(any(ship * size in line for line in lines) for ship, size in fleet.items())
    )
