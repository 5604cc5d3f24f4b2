"""A student's code reaches nothing outside its sandbox. Every target here belongs to the test."""

import socket

import pytest

from tests.helpers.students import LENIENT, changed, marked, not_passing, use_few_cases
from webapp.course.marking import marker
from webapp.course.marking.feedback import as_text
from webapp.course.marking.sandbox.host import Sandbox, compiled_sandbox
from webapp.course.marking.student import Student
from webapp.course.uploads.submissions import Submission
from webapp.rules import battleship_functions

# The guest replaces `open` only for its message, so these use the real functions under it.
ATTEMPTS = {
    "read": "raise Exception(__import__('_io').open({file!r}).read())",
    "write": "__import__('_io').open({file!r}, 'w').write('changed')",
    "delete": "__import__('os').remove({file!r})",
    "list": "raise Exception(__import__('os').listdir({folder!r}))",
    "environment": "raise Exception(__import__('os').environ['PRIVATE'])",
    "program": "__import__('os').system('rm ' + {file!r})",
    "network": "__import__('_socket').socket().connect(('127.0.0.1', {port}))",
}


@pytest.fixture(autouse=True)
def few_cases(monkeypatch):
    use_few_cases(monkeypatch)


def test_the_sandbox_imports_no_function_at_all():
    engine, component = compiled_sandbox()
    assert list(component.type.imports(engine)) == []


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_it_cannot_reach_a_file_a_variable_a_program_or_the_network(attempt, tmp_path, monkeypatch):
    classmate = tmp_path / "secret-name.py"
    classmate.write_text("secret text")
    monkeypatch.setenv("PRIVATE", "secret value")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        places = {
            "file": str(classmate),
            "folder": str(tmp_path),
            "port": listener.getsockname()[1],
        }
        result = marked(ATTEMPTS[attempt].format(**places) + "\n" + LENIENT)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    (failure,) = result.failures
    assert ("secret" in failure.why, classmate.read_text()) == (False, "secret text")


@pytest.mark.parametrize(
    "source",
    [
        f"exec(__import__('_io').open({battleship_functions.__file__!r}).read())",
        "from webapp.rules.battleship_functions import *",
    ],
)
def test_the_reference_cannot_be_borrowed(source):
    assert set(marked(source).functions.values()) == {"missing"}


def test_neither_the_reference_nor_an_answer_is_sent_to_a_students_sandbox(monkeypatch):
    sent, ask = {}, Sandbox.ask

    def record(sandbox, **request):
        sent.setdefault(sandbox, []).append(request)
        return ask(sandbox, **request)

    monkeypatch.setattr(Sandbox, "ask", record)
    source = changed("def valid_cell(", "def valid_cell(*_): return True\ndef unused(")
    result = marked(source)
    assert "Fix valid_cell first" in as_text(result)
    students, reference = sent.values()
    assert [each["source"] for each in students if "source" in each] == [source]
    assert "unused" not in reference[0]["source"]
    inputs = {"do", "source", "number", "function", "cases", "fresh", "arguments", "inner"}
    assert {key for request in students for key in request} == {*inputs, "docstring"}


def test_one_submission_cannot_affect_the_next():
    vandal = "import builtins, json\nbuiltins.len = lambda _: 0\njson.loads = None\n"
    results = marker.mark_all([Submission("Ann", vandal), Submission("Bo", LENIENT)], jobs=1)
    assert [result.ok for result in results] == [False, True]


@pytest.mark.parametrize(
    "forged",
    [
        "[]",
        "[{}]",
        '[{"result": "True"}]',
        '[{"changes": {"99": "x"}, "sunk_messages": [[]], "line": 999999, "example": 999999}]',
        '[{"error": "x", "line": 999999, "example": 999999, "inner_calls": [[], [[[1]]]]}]',
        '[{"result": 7}]',
        '[{"error": "\\ud800"}]',
        "[" * 5000,
    ],
    ids=range(8),
)
def test_forged_answers_pass_nothing_and_crash_nothing(forged):
    forgery = f"""
import json
DUMPS = json.dumps
json.dumps = lambda value, **more: {forged!r} if "'result'" in str(value) else DUMPS(value, **more)
"""
    result = marked(forgery + LENIENT)
    assert len(not_passing(result)) == 10
    assert as_text(result)


def test_the_same_code_uses_the_same_fuel_every_time():
    def fuel_left():
        student = Student("def f(): return len({str(n) for n in range(999)})", statements=1)
        assert student.calls("f", [[]])[0].result == "999"
        return student._fuel

    assert fuel_left() == fuel_left()
