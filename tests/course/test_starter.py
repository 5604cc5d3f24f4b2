"""Uses the starter kit as a student does, with a Python that sees no installed package."""

import json
import re
import subprocess
import sys
from itertools import product

import pytest

from tests.helpers.students import LENIENT, OURS, OWN_SYMBOLS, changed, marked
from webapp.cli.main import battleship
from webapp.course.marking.expectations import FUNCTIONS
from webapp.course.marking.feedback import as_text
from webapp.course.marking.suites import suite
from webapp.course.marking.symbols import Symbols

SOLUTIONS = pytest.mark.parametrize("solution", [OURS, LENIENT, OWN_SYMBOLS], ids=range(3))


@pytest.fixture
def kit(tmp_path):
    assert battleship(["starter", str(tmp_path)]) == 0

    def run(program, *typed, solution=None):
        if solution:
            (tmp_path / "battleship_functions.py").write_text(solution)
        command = [sys.executable, "-E", "-S", "-B", program]
        text = "".join(f"{line}\n" for line in typed)
        done = subprocess.run(
            command, input=text, cwd=tmp_path, capture_output=True, text=True, check=False
        )
        assert done.stderr == ""
        return done.stdout

    return run


def every_cell(side):
    return [number for cell in product(range(side), repeat=2) for number in cell]


@SOLUTIONS
def test_both_games_are_played_to_the_end_and_the_types_are_right(kit, solution):
    slips = ["x", "0", "-1", "0", "0", "3", "0", "0"]
    alone = kit(
        "play_battleship.py", 3, 1, "no.txt", "game3.txt", *slips, *every_cell(3), solution=solution
    )
    assert alone.endswith("You won in 9 moves!\n")
    assert re.findall(r"cannot be read|whole number|from 0 to 2|already fired", alone) == [
        *("cannot be read", "whole number", "from 0 to 2", "from 0 to 2", "already fired")
    ]
    assert re.search(r"\n0 . . . +0 X X X\n", alone)
    versus = kit("play_battleship.py", 2, "game1.txt", *every_cell(10))
    winner, moves = re.search(r"(You|The computer) won in (\d+) moves!\n$", versus).groups()
    assert versus.count("Row:") == int(moves) == versus.count("computer fires") + (winner == "You")
    assert "10 of 10 functions have the right types" in kit("a2_type_checker.py")


def test_a_full_grid_can_be_played_against_the_computer(kit, tmp_path):
    rows = ["aaab", "decb", "dfcb", "dggg"]
    (tmp_path / "full.txt").write_text("\n".join(["a b c d e f g", "3 3 2 3 1 1 3", *rows]))
    assert "won in 16 moves" in kit(
        "play_battleship.py", 2, "full.txt", *every_cell(4), solution=OURS
    )


def test_every_bad_file_is_refused_by_the_students_function(kit, tmp_path):
    bad = [path.name for path in tmp_path.glob("bad*.txt")]
    assert len(bad) > 3
    for name in bad:
        assert kit("play_battleship.py", 1, name, solution=LENIENT).endswith("returned False.\n")
    assert "not valid" in kit("play_battleship.py", 1, "README.md")
    assert kit("play_battleship.py", 1, "game3.txt").endswith("The game was stopped.\n")


def test_the_kit_has_no_solution_and_overwrites_nothing(kit, tmp_path):
    assert kit("self_check.py").count("is not written yet") == 10
    assert "failed=0" in kit("battleship_functions.py")
    assert marked((tmp_path / "battleship_functions.py").read_text()).score.mark == 0
    (tmp_path / "battleship_functions.py").write_text("mine")
    assert battleship(["starter", str(tmp_path)]) == 2
    assert (tmp_path / "battleship_functions.py").read_text() == "mine"


@pytest.mark.parametrize("body", ["pass", "...", "hits = []\n    raise NotImplementedError", None])
def test_an_unwritten_function_gives_one_plain_line(kit, body):
    ending = f"def is_win(sizes, hits):\n    {body}" if body else "del is_win"
    said = kit("play_battleship.py", 1, solution=f"{OURS}\n{ending}")
    assert said.endswith(
        ": is_win is not written yet. In battleship_functions.py, replace its raise line.\n"
    )


def test_the_type_checker_names_a_wrong_result_and_wrong_parameters(kit):
    wrong = changed(
        "[int(size) for", "[size for", "hits: list[int]) -> bool", ") -> bool", source=OURS
    )
    said = kit("a2_type_checker.py", solution=wrong)
    assert "must return list[list[str], list[int]], but it returned list[list[str]]" in said
    assert "is_win must have these parameters" in said


@pytest.mark.parametrize("solution", [OURS, LENIENT], ids=range(2))
def test_self_check_passes_a_right_solution(kit, solution):
    assert "10 of 10 functions pass" in kit("self_check.py", solution=solution)


@pytest.mark.parametrize(
    "mistake",
    [
        (
            "_stands_alone(across, cells) or _stands_alone(down, cells)",
            "_stands_alone(across, cells)",
        ),
        ("        hits[index] += 1\n", ""),
        ("    return 0 <= row < grid_size and 0 <= col < grid_size", "    row += 1"),
    ],
    ids=range(3),
)
def test_self_check_shows_the_same_case_and_advice_as_check(kit, mistake):
    source = changed(*mistake, source=OURS)
    failure = as_text(marked(source)).split("\n\n")[2]
    lines = [line for line in failure.splitlines() if "args" not in line and "To see" not in line]
    assert "\n".join(lines) in kit("self_check.py", solution=source)


def test_self_check_stops_an_endless_loop_and_warns_of_break(kit):
    endless = changed(
        "    return list(sizes) ==",
        "    while True:\n        continue\n    return sizes ==",
        source=OURS,
    )
    said = kit("self_check.py", solution=endless)
    assert ("endless loop" in said, "has break or continue" in said) == (True, True)


@pytest.mark.parametrize("program", ["self_check.py", "a2_type_checker.py"])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("raise SystemExit", "call exit or input"),
        ("input()", "call exit or input"),
        ("while True:\n        pass", "endless loop"),
    ],
)
def test_a_function_that_stops_or_waits_is_reported(kit, program, line, words):
    source = f"{OURS}\ndef is_win(sizes, hits):\n    hits = []\n    {line}"
    said = kit(program, "a line", solution=source)
    assert (words in said, "9 of 10 functions" in said) == (True, True)


@pytest.mark.parametrize(
    ("change", "words"),
    [("MAX_SHIP_SIZE = 5", "MAX_SHIP_SIZE must be 10"), ("del print_sunk_message", "is missing")],
)
def test_self_check_notices_changes_to_the_given_code(kit, change, words):
    assert words in kit("self_check.py", solution=f"{OURS}\n{change}")


def test_self_check_blames_only_the_function_at_the_bottom(kit):
    ending = "del has_ship\ndef is_win(sizes, hits):\n    return True  # Like validate_fleet_grid."
    said = kit("self_check.py", solution=f"{OURS}\n{ending}")
    assert re.findall(r"Fix (\w+) first", said) == ["has_ship", "has_ship"]


def test_learning_the_stored_cases_by_heart_does_not_pass(kit, tmp_path):
    stored = json.loads((tmp_path / "self_check.json").read_text())
    assert all(2 * len(stored[name]) < len(suite(name, Symbols())) for name in FUNCTIONS)
    answers = {repr(tuple(case["arguments"])): case["results"][0] for case in stored["is_win"]}
    source = changed(
        "list(sizes) == list(hits)", f"{answers}.get(repr((sizes, hits)))", source=OURS
    )
    assert "10 of 10 functions pass" in kit("self_check.py", solution=source)
    assert marked(source).functions["is_win"] == "fail"
