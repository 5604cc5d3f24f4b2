import sys

import pytest

from tests.helpers.students import LENIENT, changed, line_of, marked, not_passing, use_few_cases
from webapp.course.marking import student_process
from webapp.course.marking.feedback import as_text

IN_IS_WIN = "for k in range(len(sizes)):"
IN_THE_FIRST = "letters = game_file.readline().split()"
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")


@pytest.fixture(autouse=True)
def few_cases(monkeypatch):
    use_few_cases(monkeypatch)


def with_statement(statement):
    return changed(IN_THE_FIRST, f"{statement}\n    {IN_THE_FIRST}")


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("[][0]", "IndexError: list index out of range"),
        ("exit()", "tried to end the program"),
        ("input('Row? ')", "waited for input"),
        ("print('x' * 10**6)", "printed more than"),
        ("read_ship_data(game_file)", "RecursionError"),
        ("__import__('os').system('sleep 100 &')", "start another program"),
        pytest.param("while True: pass", "endless loop", marks=on_unix),
        pytest.param("bytes(10**9)", "MemoryError", marks=on_unix),
        pytest.param("print('x' * 10**7, file=open('big', 'w'))", "too large", marks=on_unix),
    ],
)
def test_an_accident_fails_only_its_function_and_shows_the_students_line(statement, words):
    source = with_statement(statement)
    result = marked(source)
    assert not_passing(result) == {"read_ship_data": "error"}
    assert words in result.failures[0].got
    assert (
        f"  line {line_of(source, statement + chr(10))}: {statement}"
        in as_text(result).splitlines()
    )


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("__import__('os')._exit(0)", "crashed"),
        ("__import__('ctypes').string_at(0)", "crashed"),
        ("__import__('os').write(4, b'{junk\\n')", "crashed"),
        ("__import__('time').sleep(100)", "asleep"),
    ],
)
def test_when_the_process_dies_or_hangs_the_other_functions_are_still_checked(
    statement, words, monkeypatch
):
    if "sleep" in statement:
        monkeypatch.setattr(student_process, "REQUEST_SECONDS", 1)
    result = marked(with_statement(statement))
    assert not_passing(result) == {"read_ship_data": "error"}
    assert words in result.failures[0].got


@on_unix
def test_a_bare_except_does_not_hide_an_endless_loop():
    source = with_statement("try:\n        while True: pass\n    except: pass")
    (failure,) = marked(source).failures
    assert ("endless loop" in failure.got, failure.line) == (True, line_of(source, "while True"))


def test_a_def_that_does_not_take_effect_is_explained():
    source = changed(
        "from typing import List, TextIO", "", "\ndef is_win", "\nif False:\n  def is_win"
    )
    whys = [failure.why for failure in marked(source).failures]
    assert whys[1:] == [
        "Its def fails: NameError: name 'TextIO' is not defined",
        "Its def is indented, so it is inside something else.",
    ]


def test_a_syntax_error_is_reported_with_its_line():
    result = marked(changed(IN_IS_WIN, IN_IS_WIN[:-1]))
    assert set(result.functions.values()) == {"error"}
    assert result.failures[0].line == line_of(LENIENT, IN_IS_WIN)
    assert "SyntaxError: expected ':'" in result.failures[0].why


@pytest.mark.parametrize("statement", ["input()", "import nowhere", "__import__('os')._exit(1)"])
def test_a_bad_statement_at_the_top_is_a_failure_and_the_functions_are_still_checked(statement):
    result = marked(f"{statement}\n{LENIENT}")
    assert (result.ok, not_passing(result)) == (False, {})
    assert [(failure.function, failure.line) for failure in result.failures] == [(None, 1)]


def test_a_misnamed_function_is_missing_and_its_callers_point_to_it():
    result = marked(changed("def valid_cell(", "def is_valid_cell("))
    assert not_passing(result)["valid_cell"] == "missing"
    assert "Should is_valid_cell be named valid_cell?" in result.failures[-1].why
    assert [failure.fix_first for failure in result.failures[:-1]] == [["valid_cell"]] * 3


def test_state_kept_between_calls_is_named_as_the_cause():
    kept = (
        "def is_win(sizes, hits, seen=[]):",
        f"seen.extend(hits)\n    hits = seen\n    {IN_IS_WIN}",
    )
    result = marked(changed("def is_win(sizes, hits):", kept[0], IN_IS_WIN, kept[1]))
    assert "keeps something between calls" in result.failures[0].why


def test_a_submission_runs_in_a_scratch_folder_without_our_secrets_or_our_solution(
    monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SECRET", "1")
    source = with_statement(
        "assert 'SECRET' not in __import__('os').environ; open('litter', 'w').close()"
    )
    assert (not_passing(marked(source)), list(tmp_path.iterdir())) == ({}, [])
    borrowed = marked("from webapp.rules.battleship_functions import *")
    assert set(borrowed.functions.values()) == {"missing"}
