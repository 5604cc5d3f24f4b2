import csv
import io

import pytest

from webapp.course.marking import feedback
from webapp.course.marking.expectations import FUNCTIONS
from webapp.course.marking.marker import Marks
from webapp.course.marking.positions import Position
from webapp.course.marking.scheme import DEFAULT_SCHEME
from webapp.course.marking.style import Rule, Violation
from webapp.course.marking.symbols import Symbols
from webapp.course.uploads.submissions import Submission

PASSES = dict.fromkeys(FUNCTIONS, "pass")
SCORE = DEFAULT_SCHEME.score(FUNCTIONS, [], {})
ANN = Submission("ann", "pass")


def row_of(result):
    (row,) = csv.DictReader(io.StringIO(feedback.as_csv([result]).decode("utf-8-sig")))
    return row


def test_a_function_that_breaks_a_rule_is_shown_everywhere():
    rule = Violation(8, "No break.", Rule.BREAK, "has_ship")
    result = Marks(ANN, PASSES | {"has_ship": "rule"}, [], [rule], SCORE)
    *_, row, legend = feedback.table_lines([result])
    assert row == "ann  . R . . . . . . . .      10/10  1 rule broken"
    assert "R rule (works but breaks a rule)" in legend
    assert row_of(result)["has_ship"] == "rule"
    assert feedback.as_json(result)["rules"] == [
        {"line": 8, "message": "No break.", "rule": "break", "function": "has_ship"}
    ]
    lines = feedback.as_text(result).splitlines()
    assert lines[0] == (
        "ann: 9 of 10 functions pass, 1 works but breaks a rule (1 rule broken in total)"
    )
    assert "  rule    has_ship (works but breaks a rule; see below)" in lines
    assert lines[-1] == "  line 8, in has_ship: No break."


def test_the_row_names_a_helper_that_breaks_a_rule():
    result = Marks(
        ANN,
        PASSES,
        [],
        [Violation(1, "No.", Rule.IMPORTS), Violation(8, "No.", Rule.IMPORTS, "count_cells")],
        SCORE,
    )
    remark = "The helper function count_cells breaks a rule."
    assert list(feedback.table_lines([result]))[-2].endswith(f"  2 rules broken. {remark}")
    assert row_of(result)["note"] == remark


def test_the_id_and_the_note_are_for_the_teacher():
    noted = Marks(
        ANN._replace(system_id="501", note="Two students have this name."), PASSES, [], [], SCORE
    )
    plain = Marks(Submission("bo", "pass"), PASSES, [], [], SCORE)
    assert list(feedback.table_lines([noted, plain]))[-4:-1] == [
        "name  id   | | | | | | | | | is_win",
        "ann   501  . . . . . . . . . .      10/10  ok. Two students have this name.",
        "bo         . . . . . . . . . .      10/10  ok",
    ]
    assert list(feedback.table_lines([plain]))[-3] == "    | | | | | | | | | is_win"
    expected = [("note", "Two students have this name."), ("id", "501")]
    assert list(row_of(noted).items())[-4:-2] == expected
    assert feedback.as_json(noted).items() >= set(expected)
    assert "Two students" not in feedback.as_text(noted)


@pytest.mark.parametrize(
    ("fleet", "grid", "fact", "answer"),
    [
        ("a1", "a", "Ship 'a' has size 1. It is at row 0, column 0.", True),
        ("a1", ".a ..", "The cell at row 0, column 0 is '.', and ship 'a' cannot start", False),
        ("a2", "a. a.", "It starts at row 0, column 0 and goes down.", True),
        ("a2", "aa ..", "It starts at row 0, column 0 and goes to the right.", True),
        ("a3", "aa. a.. ...", "only 2 cells with 'a' going right, and only 2 going down", False),
        ("a3", "a.. a.a ...", "only 1 cell with 'a' going right, and only 2 going down", False),
    ],
)
def test_the_explanation_says_what_is_in_the_grid_and_what_to_return(fleet, grid, fact, answer):
    call = FUNCTIONS["has_ship"].call(Position.parse(fleet, grid)._replace(char="a"), Symbols())
    assert fact in call.why
    assert call.why.endswith(f"So the function should return {answer}.")
