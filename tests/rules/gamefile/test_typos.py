"""Makes valid files of every size, adds the typos that people make, and checks the reports."""

from collections import Counter
from itertools import chain
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

import pytest

from tests.helpers.boards import is_valid_file
from webapp.rules.gamefile.report import check_file


class File:
    """A random valid file. Rows keep their numbers, and `copies` says how often each is written."""

    def __init__(self, rng, side):
        self.rng, self.side, self.ships = rng, side, {}
        self.grid = [["."] * side for _ in range(side)]
        for letter in rng.sample(ascii_lowercase, rng.randint(1, min(8, side + 2))):
            size, (row, col) = rng.randint(1, side), (rng.randrange(side), rng.randrange(side))
            down, size = rng.random() < 0.5, size if self.ships else min(size, side - max(row, col))
            cells = [(row + n * down, col + n * (not down)) for n in range(size)]
            if all(max(cell) < side and self.grid[cell[0]][cell[1]] == "." for cell in cells):
                self.ships[letter] = cells
                for row, col in cells:
                    self.grid[row][col] = letter
        self.letters = {ship: ship for ship in self.ships}
        self.sizes = {ship: str(len(cells)) for ship, cells in self.ships.items()}
        self.copies = [1] * side
        self.unused = rng.sample(sorted(set(ascii_lowercase) - set(self.ships)), 4)

    def text(self):
        head = [" ".join(filter(None, line.values())) for line in (self.letters, self.sizes)]
        rows = [
            "".join(row) for row, n in zip(self.grid, self.copies, strict=True) for _ in range(n)
        ]
        return "\n".join(head + rows) + "\n"

    def cell(self, wanted):
        symbols = chain.from_iterable(self.grid)
        indexes = [index for index, symbol in enumerate(symbols) if wanted(symbol)]
        return divmod(self.rng.choice(indexes), self.side)

    def ship(self):
        return self.rng.choice(list(self.ships))

    def rows_of(self, *ships):
        return {row for ship in ships for row, _ in self.ships.get(ship, ())}


class Typo(NamedTuple):
    lines: set  # The lines where the problem may be reported.
    ships: set = frozenset()  # The ships and rows that the typo affects.
    rows: set = frozenset()
    column: int | None = None


def put(file, wanted, symbol):
    row, col = file.cell(wanted)
    old, file.grid[row][col] = file.grid[row][col], symbol(file.grid[row][col])
    return row, col, {old, file.grid[row][col].lower()} & set(file.ships)


def in_ship(file, row, ships):
    """The problem may be at any row of the ship, or on line 1 if the whole ship is gone."""
    gone = any(len(file.ships[ship]) == 1 for ship in ships)
    rows = {row} | file.rows_of(*ships)
    return Typo({row + 3 for row in rows} | ({1} if gone else set()), ships, rows)


def water_for_a_ships_cell(file):
    row, _, ships = put(file, file.ships.__contains__, lambda _: ".")
    return in_ship(file, row, ships)


def a_stray_letter(file):
    row, _, ships = put(file, ".".__eq__, lambda _: file.ship())
    return in_ship(file, row, ships)


def another_ships_letter(file):
    others = lambda old: file.rng.choice([s for s in file.ships if s != old])  # noqa: E731
    row, _, ships = put(file, file.ships.__contains__, others)
    return in_ship(file, row, ships)


def an_odd_symbol(file):
    symbol = file.rng.choice(["#", "0", "7", "-", "~", "é", "Q", file.unused.pop()])
    row, col, ships = put(file, bool, lambda _: symbol)
    return Typo({row + 3}, ships, {row}, col + 1)


def a_capital(file):
    row, col, ships = put(file, file.ships.__contains__, str.upper)
    return Typo({row + 3}, ships, {row}, col + 1)


def in_row(file, row):
    return Typo({row + 3}, {ship for ship in file.ships if row in file.rows_of(ship)}, {row})


def a_cell_left_out(file):
    return in_row(file, put(file, bool, lambda _: "")[0])


def a_cell_too_many(file):
    added = file.rng.choice([".", ".", "#", file.ship(), file.ship().upper()])
    typo = in_row(file, put(file, bool, lambda old: file.rng.choice([old, added]) + old)[0])
    return typo._replace(ships=typo.ships | {added.lower()})


def a_row_left_out_or_typed_twice(file):
    row = file.rng.randrange(file.side)
    file.copies[row] = file.rng.choice([0, 2])
    return in_row(file, row)._replace(lines={3})


def a_wrong_size(file):
    ship = file.ship()
    file.sizes[ship] = str(file.rng.choice([n for n in range(1, 11) if n != len(file.ships[ship])]))
    return in_ship(file, min(file.rows_of(ship)), {ship})


def in_header(file, line, spellings):
    ship = file.ship()
    line[ship] = file.rng.choice([each for each in spellings(ship) if each != line[ship]])
    return Typo({1, 2}, {ship}, file.rows_of(ship))


def a_bad_size(file):
    return in_header(file, file.sizes, lambda _: ["0", "11", "x", "2.5", "-1", "two"])


def left_out(file, line):
    typo = in_header(file, line, lambda _: [""])
    (size,) = (len(file.ships[ship]) for ship in typo.ships)
    # The missing letter or size could belong to any ship of about that size.
    return typo._replace(ships={s for s, cells in file.ships.items() if abs(len(cells) - size) < 3})


def a_size_left_out(file):
    return left_out(file, file.sizes)


def a_letter_left_out(file):
    return left_out(file, file.letters)


def a_bad_letter(file):
    return in_header(file, file.letters, lambda ship: ["8", "*", ship * 2, ship.upper()])


def a_repeated_letter(file):
    typo = in_header(file, file.letters, lambda _: file.ships)
    return typo._replace(ships=typo.ships | {file.letters[ship] for ship in typo.ships})


def another_letter(file):
    typo = in_header(file, file.letters, lambda _: [file.unused.pop()])
    return typo._replace(lines={row + 3 for row in typo.rows})


IN_CELLS = [water_for_a_ships_cell, a_stray_letter, another_ships_letter, an_odd_symbol, a_capital]
IN_ROWS = [a_cell_left_out, a_cell_too_many]
IN_HEADER = [a_wrong_size, a_bad_size, a_size_left_out, a_letter_left_out, a_bad_letter]
IN_HEADER += [a_repeated_letter, another_letter]
TYPOS = [*IN_CELLS, *IN_ROWS, a_row_left_out_or_typed_twice, *IN_HEADER]


def with_typos(seed, makers, smallest=2):
    """Returns the first file from this seed that has room for these typos, and the typos."""
    rng = Random(seed)
    while True:
        file = File(rng, rng.randint(smallest, 10))
        try:
            return file, [make(file) for make in makers]
        except IndexError:
            continue


@pytest.mark.parametrize("make", TYPOS, ids=lambda make: make.__name__)
def test_one_typo_gives_one_problem_at_the_typo(make):
    for seed in range(300):
        file, (typo,) = with_typos(seed, [make], smallest=3)
        problems = check_file(file.text()).problems
        assert len(problems) == 1, file.text()
        assert problems[0].line in typo.lines, file.text()
        assert typo.column in (None, problems[0].column), file.text()


def enter_inside_a_line(file, lines):
    index = file.rng.choice([n for n, line in enumerate(lines) if len(line) > 1])
    at = file.rng.randrange(1, len(lines[index]))
    lines[index : index + 1] = lines[index][:at], lines[index][at:]
    return index + 1, "join them"


def enter_left_out(file, lines):
    index = file.rng.randrange(len(lines) - 1)
    lines[index : index + 2] = [file.rng.choice(["", " "]).join(lines[index : index + 2])]
    return index + 1, "split it"


def header_without_spaces(file, lines):
    indexes = file.rng.choice([[0], [1], [0, 1]])
    for index in indexes:
        lines[index] = lines[index].replace(" ", "")
    return indexes[0] + 1, "put a space"


@pytest.mark.parametrize("slip", [enter_inside_a_line, enter_left_out, header_without_spaces])
@pytest.mark.parametrize(
    ("above", "below"),
    [("", ""), ("My game\n", ""), ("# A fleet\n```\n", "```\nThanks for looking\n")],
)
def test_a_slip_of_enter_or_space_gives_one_problem_that_says_how_to_mend_it(slip, above, below):
    for seed in range(200 if above else 500):
        file, _ = with_typos(seed, [])
        lines = file.text().splitlines()
        line, advice = slip(file, lines)
        if (text := "\n".join(lines) + "\n") != file.text():
            (problem,) = check_file(above + text + below).problems
            line += above.count("\n")
            assert (problem.line, advice in problem.message) == (line, True), text


def test_a_header_without_spaces_does_not_hide_a_short_ship():
    spaces, short = (each.message for each in check_file("a b\n32\n.b.\n.b.\naa.\n").problems)
    assert (spaces[:11], short[:18]) == ("put a space", "ship a has 2 cells")


def test_the_repaired_board_marks_the_row_of_the_slip():
    (problem,) = check_file("a b\n3 2\n.b.\n.\nb.\naaa\n").problems
    assert problem.cells == [(1, 0), (1, 1), (1, 2)]


def test_a_short_row_that_excuses_a_ship_names_it_and_marks_where_its_cell_fits():
    for seed in range(300):
        file, _ = with_typos(seed, [], smallest=3)
        row, col = file.cell(file.ships.__contains__)
        ship = file.grid[row].pop(col)
        (problem,) = check_file(file.text()).problems
        assert f"ship {ship} seems to be missing" in problem.message, file.text()
        ((row, col),) = problem.cells
        file.grid[row].insert(col, ship)
        assert len(file.ships[ship]) == 1 or check_file(file.text()).valid, file.text()


def are_apart(file, one, other):
    """Checks if two typos are independent. Any extra cell could be a lost one-cell ship."""
    small = any(len(file.ships.get(ship, "..")) == 1 for ship in one.ships | other.ships)
    near = any(abs(a - b) <= 1 for a in one.rows for b in other.rows)
    return not (small or near or one.ships & other.ships)


@pytest.mark.parametrize("first", IN_CELLS + IN_ROWS + IN_HEADER, ids=lambda make: make.__name__)
def test_two_independent_typos_give_two_problems(first):
    tried = 0
    for seed in range(700):
        second = (IN_CELLS + IN_ROWS)[seed % 7]
        file, typos = with_typos(seed, [first, second], smallest=5)
        if are_apart(file, *typos):
            lines = [problem.line for problem in check_file(file.text()).problems]
            assert len(lines) == 2, file.text()
            assert all(typo.lines & set(lines) for typo in typos), file.text()
            tried += 1
    assert tried > 20


def test_the_verdict_agrees_with_an_independent_checker():
    verdicts = Counter()
    for seed in range(4000):
        rng = Random(seed)
        file, _ = with_typos(seed, rng.choices(TYPOS, k=seed % 3), smallest=1 + seed % 2)
        lines = file.text().splitlines()
        if seed % 4 == 0:
            row = "".join(rng.choices(rng.choice([".", "x", "xyz", "Xyz#", ".a"]), k=file.side))
            lines.insert(rng.choice([2, len(lines)]), row)
        text = "\n".join(lines)
        valid = check_file(text, strict=False).valid
        spelled = text.lower() if text.isupper() else text
        assert valid == is_valid_file(spelled if "." in text else spelled.replace("-", ".")), text
        verdicts[valid] += 1
    assert min(verdicts[True], verdicts[False]) > 500
