import ast
import inspect
import io
import shutil
import subprocess
import sys
from contextlib import redirect_stdout
from random import Random

import pytest
from hypothesis import given

from tests.helpers.boards import all_cells, playable_rules, seeds
from webapp.rules import battleship_functions as course
from webapp.rules.drawing import format_file
from webapp.rules.game import Game
from webapp.rules.search.placing import random_layout


def grid(picture):
    return [list(row) for row in picture.split()]


def test_a_copy_of_the_file_works_alone(tmp_path):
    shutil.copy(course.__file__, tmp_path)
    check = "import doctest, battleship_functions as f; print(*doctest.testmod(f))"
    done = subprocess.run(
        [sys.executable, "-S", "-c", check], cwd=tmp_path, capture_output=True, check=True
    )
    failed, tried = map(int, done.stdout.split())
    assert (failed, tried > 20) == (0, True)


def test_the_file_follows_the_assignments_style():
    tree = ast.parse(inspect.getsource(course))
    nodes = list(ast.walk(tree))
    assert not [node for node in nodes if isinstance(node, ast.Break | ast.Continue | ast.Import)]
    assert {node.module for node in nodes if isinstance(node, ast.ImportFrom)} == {"typing"}
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        names = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
        assert not names & {"open", "input"}
        assert ("print" in names) == (function.name == "print_sunk_message")
        examples = ast.get_docstring(function).count(f">>> {function.name}(")
        assert examples == (0 if function.name == "read_ship_data" else 2)


def test_the_reader_takes_exactly_two_lines():
    file = io.StringIO("a b\n10 2\nrest\n")
    assert course.read_ship_data(file) == [["a", "b"], [10, 2]]
    assert file.read() == "rest\n"


@pytest.mark.parametrize(
    ("picture", "row", "col", "size", "expected"),
    [
        ("aa. ... ...", 0, 0, 2, True),
        ("..a ..a ...", 0, 2, 2, True),
        ("aa. ... ..a", 0, 0, 2, True),
        ("aa. ..a ...", 0, 0, 2, True),
        ("aaa ... ...", 0, 0, 2, False),
        ("aaa ... ...", 0, 1, 2, False),
        ("aa. .a. ...", 0, 0, 2, False),
        ("aa. ... ...", 0, 0, 1, False),
        ("..a ... ...", 0, 2, 2, False),
        ("... ... ..a", -1, -1, 1, False),
    ],
)
def test_has_ship(picture, row, col, size, expected):
    assert course.has_ship(grid(picture), row, col, "a", size) is expected


@pytest.mark.parametrize(
    ("picture", "counts", "positions"),
    [
        ("aa. ... ..b", True, True),
        ("a.a ... ..b", True, False),
        ("aa. ... ...", False, False),
        ("aa. ... a.b", False, False),
        ("aa. .x. ..b", False, True),
    ],
)
def test_the_validators(picture, counts, positions):
    arguments = grid(picture), ["a", "b"], [2, 1]
    assert course.validate_character_count(*arguments) is counts
    assert course.validate_ship_positions(*arguments) is positions
    assert course.validate_fleet_grid(*arguments) is (counts and positions)


def test_a_cell_already_hit_changes_nothing(capsys):
    cells, hits = grid("a. .."), [0]
    for _ in range(2):
        course.update_fleet_grid(0, 0, cells, ["a"], [1], hits)
    assert (cells, hits) == (grid("A. .."), [1])
    assert capsys.readouterr().out == "The size 1 a ship has been sunk!\n"


@given(playable_rules, seeds)
def test_these_functions_answer_shots_as_the_game_does(rules, seed):
    rng = Random(seed)
    layout = random_layout(rules, rng)
    file = io.StringIO(format_file(rules, layout))
    letters, sizes = course.read_ship_data(file)
    cells, hits = grid(file.read()), [0] * len(sizes)
    target = [[course.UNKNOWN] * rules.width for _ in cells]
    game, order = Game.solo(rules, layout), all_cells(rules)
    rng.shuffle(order)
    while game.winner is None:
        game = game.replay([(order.pop(),)])
        (row, col), outcome, ship = game.views[0].shots[-1]
        with redirect_stdout(io.StringIO()) as said:
            course.update_fleet_grid(row, col, cells, letters, sizes, hits)
        course.update_target_grid(row, col, target, cells)
        assert target[row][col] == (course.MISS if outcome == "miss" else course.HIT)
        sunk = (
            f"The size {sizes[ship]} {letters[ship]} ship has been sunk!\n"
            if outcome == "sunk"
            else ""
        )
        assert said.getvalue() == sunk
        assert course.is_win(sizes, hits) == (game.winner == 0)
