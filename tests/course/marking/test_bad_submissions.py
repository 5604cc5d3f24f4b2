import pytest

from tests.helpers.students import LENIENT, changed, line_of, marked, not_passing, use_few_cases
from webapp.course.marking import student
from webapp.course.marking.feedback import as_text

IN_IS_WIN = "for k in range(len(sizes)):"
IN_THE_FIRST = "letters = game_file.readline().split()"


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
        ("while True: pass", "endless loop"),
        ("bytes(10**9)", "MemoryError"),
        ("open('game1.txt')", "the checker has no files"),
        ("import numpy", "ModuleNotFoundError"),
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
        ("__import__('os').write(1, b'{junk')", "crashed"),
        ("__import__('time').time()", "the clock"),
        ("sum(range(10**15))", "endless loop"),
    ],
)
def test_when_the_sandbox_is_stopped_the_other_functions_are_still_checked(
    statement, words, monkeypatch
):
    monkeypatch.setattr(student, "REQUEST_FUEL", 10**9)
    monkeypatch.setattr(student, "CASE_FUEL", 0)
    result = marked(with_statement(statement))
    assert not_passing(result) == {"read_ship_data": "error"}
    assert words in result.failures[0].got


def test_code_that_is_slow_in_every_case_passes(monkeypatch):
    monkeypatch.setattr(student, "REQUEST_FUEL", 10**8)  # This is enough for a case, not for all.
    monkeypatch.setattr(student, "CASE_FUEL", 0)
    assert marked(with_statement("sum(range(100_000))")).ok


def test_an_example_may_use_a_temporary_file():
    example = ">>> import tempfile\n    >>> f(tempfile.NamedTemporaryFile())\n    >>> f(1)"
    assert marked(f'{LENIENT}\ndef f(file):\n    """\n    {example}\n    """\n').ok


def test_a_bare_except_does_not_hide_an_endless_loop():
    source = with_statement("try:\n        while True: pass\n    except: pass")
    (failure,) = marked(source).failures
    assert ("endless loop" in failure.got, failure.line) == (True, line_of(source, "while True"))


def test_a_def_that_does_not_take_effect_is_explained():
    source = changed(
        "from typing import List, TextIO",
        "",
        "\ndef is_win",
        "\nif False:\n  def is_win",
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


def test_the_case_that_stops_the_sandbox_is_the_one_shown():
    stop = "if len(sizes) == 2: __import__('os')._exit(0)"
    result = marked(changed(IN_IS_WIN, f"{stop}\n    {IN_IS_WIN}"))
    assert len(result.failures[0].call.arguments[0]) == 2


def test_the_work_for_one_submission_has_a_limit(monkeypatch):
    monkeypatch.setattr(student, "SUBMISSION_FUEL", 10**8)
    result = marked(LENIENT)
    assert (result.functions["read_ship_data"], result.functions["is_win"]) == ("pass", "error")


@pytest.mark.parametrize(("shown", "ok"), [("True  ", True), ("True\t", True), ("False ", False)])
def test_spaces_at_the_end_of_an_expected_line_are_no_failure(shown, ok):
    helper = f'def yes():\n    """\n    >>> yes()\n    {shown}\n    >>> yes()\n    True\n    """\n'
    assert marked(f"{LENIENT}\n{helper}    return True\n").ok == ok


@pytest.mark.parametrize(
    ("example", "words"), [("1 / 0", "ZeroDivisionError"), ("1 +", "SyntaxError"), ("nam", "Name")]
)
def test_an_example_that_raises_is_named_by_its_error(example, words):
    (failed, *_) = marked(f'def f():\n    """\n    >>> {example}\n    1\n    """\n').violations[
        ::-1
    ]
    assert words in failed.message


def test_a_function_that_passes_but_breaks_a_rule_does_not_show_a_pass():
    result = marked(with_statement("for _ in 'a': break"))
    assert not_passing(result) == {"read_ship_data": "rule"}


@pytest.mark.parametrize(
    "statement",
    [
        "1 is 1",
        "'\\d'",
        "größe = 1",
        "__import__('copy').copy(1)",
        "__import__('time').sleep(9)",
        "__import__('datetime')",
    ],
)
def test_code_that_only_earns_a_warning_is_marked_as_usual(statement):
    assert marked(with_statement(statement)).ok


def test_postponed_annotations_may_use_any_name():
    source = changed("from typing import List, TextIO", "from __future__ import annotations")
    assert marked(source).failures == []
