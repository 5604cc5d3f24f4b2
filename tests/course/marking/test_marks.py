import ast
import re

import pytest

from tests.helpers.servers import ROOT
from tests.helpers.students import LENIENT, OURS, changed, marked, not_passing, use_few_cases
from webapp.course.marking.feedback import as_text
from webapp.course.marking.given_code import ONLY_SIZE_LIMITS, changes, read_starter
from webapp.course.marking.scheme import read_scheme
from webapp.course.starter import PROGRAMS
from webapp.support.errors import CommandError

STARTER = (PROGRAMS / "battleship_functions.py").read_text()
LOOP = "    for _ in []:\n        continue\n"


@pytest.fixture(autouse=True)
def _few_cases(monkeypatch):
    use_few_cases(monkeypatch)


@pytest.fixture
def scheme(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "scheme.toml").write_text(text, encoding)
        return vars(read_scheme(tmp_path / "scheme.toml"))

    return read


def with_continue(before):
    return changed(before, LOOP + before, source=OURS)


def test_a_function_with_continue_gets_zero_unless_the_scheme_says_otherwise():
    source = with_continue("    return list(sizes) == list(hits)")
    result = marked(source)
    assert (result.score[:2], not_passing(result)) == ((9, 10), {"is_win": "rule"})
    assert "is_win gets no marks" in as_text(result)
    assert marked(source, zero_for_break=False).score.mark == 10


def test_a_helper_with_continue_costs_the_functions_that_rely_on_it():
    assert marked(with_continue("    nearby = set(run)")).score.zeroed == [
        *("has_ship", "validate_ship_positions", "validate_fleet_grid")
    ]
    assert marked(with_continue("    counts = [cells.count")).score.mark == 9


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_manuals_scheme_weighs_deducts_and_renames(scheme, encoding):
    text = re.search(r"```toml\n(.*?)```", (ROOT / "docs/teaching.md").read_text(), re.DOTALL)[1]
    source = changed(
        "MAX_SHIP_SIZE = 10", "MAX_SHIP_SIZE = 5", "MIN_SHIP_SIZE = 1", "MIN_SHIP_SIZE = 2"
    )
    result = marked(source.replace("valid_cell", "is_valid_cell"), **scheme(text, encoding))
    assert (result.score[:2], not_passing(result)) == ((11.5, 13.5), {})
    assert "lower by 2, for the rule on changing the given code" in as_text(result)


def test_another_name_works_beside_a_variable_with_the_usual_name():
    old = "    return grid[row][col] != char"
    new = f"    valid_cell = is_valid_cell(row, col, len(grid))\n{old} and valid_cell"
    source = changed(old, new, source=OURS.replace("valid_cell", "is_valid_cell"))
    assert marked(source, names={"valid_cell": ["is_valid_cell"]}).ok
    assert marked(source).score.mark == 9


def test_another_name_works_beside_the_starters_unwritten_function():
    stub = "\ndef valid_cell(row, col, size):\n    raise NotImplementedError\n"
    source = OURS.replace("valid_cell", "is_valid_cell") + stub
    assert marked(source, names={"valid_cell": ["is_valid_cell"]}).score.mark == 10


def test_an_example_may_be_added_to_the_given_helper():
    source = changed("has been sunk!\n", "has been sunk!\n    >>> 1\n    1\n", source=STARTER)
    assert not list(changes(ast.parse(source), read_starter(PROGRAMS)))


def test_another_file_of_the_kit_is_refused_as_the_starter():
    with pytest.raises(CommandError, match="not the students' battleship_functions"):
        read_starter(PROGRAMS / "play_battleship.py")


def test_a_mark_is_never_below_zero():
    assert marked("import os", deductions={"imports": 3}).score[:2] == (0, 10)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[weight]", "weight is not a known key. Did you mean weights?"),
        ("[weights]\nhas_shp = 2", "weights.has_shp is not a known key. Did you mean has_ship?"),
        ("[weights]\ntitle = 'A'", "weights.title is not a known key. Move this line"),
        *((f"[weights]\nis_win = {n}", "weights.is_win must") for n in ("'2'", -1, "nan", "true")),
        ("[deductions]\ntabs = 1", "deductions.tabs is not a known key. The keys are break, "),
        ("weights = 3", "weights must be a table"),
        ("title = 2", "title must be"),
        ("zero_for_break = 'no'", "zero_for_break must be"),
        ("[names]\nis_win = ['a b']", "names.is_win must be"),
        ("[names]\nis_win = 'has_ship'", "names.is_win has has_ship, which already"),
        ("[weights]\nis_win: 2", "'is_win: 2' is not TOML"),
        ("[weights]\nis_win = 2,5\nhas_ship = 1", "'is_win = 2,5' is not TOML.*line 2"),
        ("has_ship = 3", r"has_ship is not a known key. Write \[weights\]"),
        ("a = " + "[" * 5000, "not TOML"),
        ("#" * 70_000, "over 64 KB"),
    ],
    ids=lambda value: value[:25],
)
def test_a_slip_in_the_scheme_names_its_key(scheme, text, words):
    with pytest.raises(CommandError, match=words):
        scheme(text)


@pytest.mark.parametrize(
    ("old", "new", "without_starter", "with_starter"),
    [
        ("MAX_SHIP_SIZE = 10", "MAX_SHIP_SIZE = 5", 1, 1),
        ("MAX_SHIP_SIZE = 10", "MAX_SHIP_SIZE = 10\nMAX_SHIP_SIZE -= 1", 1, 1),
        ("MAX_SHIP_SIZE = 10", "OTHER, MAX_SHIP_SIZE = 10, 5", 1, 1),
        ("MAX_SHIP_SIZE = 10", "", 0, 1),
        ('HIT = "X"', 'HIT = "H"', 0, 1),
        ('been sunk!")', 'gone down!")', 0, 1),
        ("def print_sunk_message", "def tell", 0, 1),
        ('HIT = "X"', "HIT: str =   'X' # Hit\nMINE = 3", 0, 0),
    ],
)
def test_changes_to_the_given_code(old, new, without_starter, with_starter):
    tree = ast.parse(changed(old, new, source=STARTER))
    counts = [len([*changes(tree, given)]) for given in (ONLY_SIZE_LIMITS, read_starter(PROGRAMS))]
    assert counts == [without_starter, with_starter]


def test_a_changed_size_limit_is_not_ok():
    assert not marked(LENIENT.replace("MAX_SHIP_SIZE = 10", "MAX_SHIP_SIZE = 5")).ok
