"""Boards drawn in text, random positions, and a brute force that shares no logic with the rules."""

from collections import Counter
from itertools import chain, product
from random import Random
from string import ascii_lowercase

from hypothesis import strategies as st

from webapp.rules.cells import Cell, Direction, Placement, parse_cell
from webapp.rules.game import Game
from webapp.rules.ruleset import Rules, Ship, Turn
from webapp.rules.search.budget import Budget
from webapp.rules.search.packing import pack
from webapp.rules.search.placing import random_layout


def fleet(*sizes):
    return tuple(Ship(chr(ord("a") + number), size) for number, size in enumerate(sizes))


def drawn(picture, **options):
    """Returns the rules and the layout of a picture such as "aa. ..b"."""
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
    """Returns every legal layout, each as a tuple with a set of cells for each ship."""
    board = set(all_cells(rules))
    layouts = [()]
    for size in rules.sizes:
        lines = {
            frozenset((row + down * step, col + (1 - down) * step) for step in range(size))
            for row, col in board
            for down in (0, 1)
        }
        longer = []
        for line in filter(board.issuperset, lines):
            blocked = {cell for cell in board if clash([cell], line, rules.no_touch)}
            longer += [(*ships, line) for ships in layouts if all(map(blocked.isdisjoint, ships))]
        layouts = longer
    return layouts


def _hit(rules, ship, line, cell, fired):
    """Returns the answer to a shot at one of this ship's cells. `fired` includes the shot."""
    if line <= fired:
        return cell, "sunk", ship
    return cell, "hit", ship if rules.name_hits else None


def _answer(rules, ships, cell, fired):
    for ship, line in enumerate(ships):
        if cell in line:
            return _hit(rules, ship, line, cell, fired)
    return cell, "miss", None


def answers(rules, ships, cells):
    return [_answer(rules, ships, cell, set(cells[: n + 1])) for n, cell in enumerate(cells)]


def fitting(view, layouts):
    """Returns the layouts that would have given all of the view's answers."""
    fired = set()
    for shot in view.shots:
        fired.add(shot.cell)
        layouts = [each for each in layouts if _answer(view.rules, each, shot.cell, fired) == shot]
    return layouts


def _chances(view, fits):
    fired = {shot.cell for shot in view.shots}
    counts = Counter(chain.from_iterable(chain.from_iterable(fits)))
    return {cell: counts[cell] / len(fits) for cell in all_cells(view.rules) if cell not in fired}


def true_chances(view, layouts):
    """Returns the exact chance of a hit in each cell that was not fired at."""
    return _chances(view, fitting(view, layouts))


def possible_answers(view, fits):
    """Returns every answer that the next shot could get from one of these fitting layouts."""
    fired = {shot.cell for shot in view.shots}
    found = {(cell, "miss", None) for cell, chance in _chances(view, fits).items() if chance < 1}
    for ship, line in set(chain.from_iterable(map(enumerate, fits))):
        found |= {_hit(view.rules, ship, line, cell, fired | {cell}) for cell in line - fired}
    return found


def random_views(rules, seed):
    """Yields the view before each volley of one game of random shots."""
    rng = Random(seed)
    game = Game.solo(rules, random_layout(rules, rng))
    cells, due = rng.sample(all_cells(rules), rules.width * rules.height), game.shots_due(0)
    for first in range(0, len(cells), due):
        if game.winner is not None:
            return
        yield game.views[0]
        game = game.replay([tuple(sorted(cells[first : first + due]))])


def _fits(rules):
    return pack(rules, rules.sizes, rules.grid.everywhere, Random(0), Budget()) is not None


def any_rules(side=7, ships=4):
    fleets = st.lists(st.integers(1, 4), min_size=1, max_size=ships).map(
        lambda sizes: fleet(*sizes)
    )
    sides, turns = st.integers(1, side), st.sampled_from(Turn)
    return st.builds(Rules, sides, sides, fleets, st.booleans(), turns, st.booleans())


playable_rules = any_rules().filter(_fits)
seeds = st.integers(0, 10**6)


def is_valid_file(text):
    """Checks a game file by the format's rules, without using the product's code."""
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
