import ast

import pytest

from tests.helpers.students import LENIENT, OWN_SYMBOLS, changed, line_of, marked, use_few_cases
from webapp.course.marking.style import violations

DOCUMENTED = 'def f(x):\n    """Doc.\n\n    >>> f(1)\n    >>> f(2)\n    """\n'


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (DOCUMENTED + "    while x:\n        break", 8, "break is not allowed"),
        (DOCUMENTED + "    for _ in x:\n        continue", 8, "continue is not allowed"),
        (DOCUMENTED + "    print(x)", 7, "print is not allowed"),
        (DOCUMENTED + "    return [input() for _ in x]", 7, "input is not allowed"),
        ("FILE = open('a')", 1, "open is not allowed"),
        (DOCUMENTED + "    import copy", 7, "import of copy"),
        ("import typing, os", 1, "import of os"),
        ("\nfrom math import pi", 2, "import of math"),
        ("grid = []", 1, "outside every function"),
        (DOCUMENTED + "f(1)", 7, "outside every function"),
        ("if __name__ != '__main__':\n    pass", 1, "outside every function"),
        ("def f():\n    pass", 1, "has no docstring"),
        (DOCUMENTED.replace("f(2)", "x = 2"), 1, "call f, but it has 1"),
        (DOCUMENTED.replace("f(2)", "other_f(2)"), 1, "call f, but it has 1"),
        (DOCUMENTED.replace(">>> f(2)", ">>>f(2)"), 1, "doctest cannot read"),
    ],
)
def test_a_violation_is_reported_with_its_line(source, line, words):
    (rule,) = violations(ast.parse(source))
    assert (rule.line, words in rule.message) == (line, True)


def test_a_violation_names_the_function_that_contains_it():
    inner = "    def inner():\n        print()\n"
    source = f"import os\n{DOCUMENTED}{inner}def helper(x):\n    while x:\n        break"
    found = sorted((rule.line, rule.function) for rule in violations(ast.parse(source)))
    assert found == [(1, None), (9, "f"), (10, "helper"), (12, "helper")]


@pytest.mark.parametrize(
    "source",
    [
        DOCUMENTED + "    return 'print(x); break'  # import os, open('a'), continue",
        DOCUMENTED + "    input = x.open()\n    return input",
        "'Doc.'\nA, B = 1, 2\nC: int = 3\nGrid = list[str]\n__author__ = 'Ann'",
        "if '__main__' == __name__:\n    import doctest\n    print(open(input()))",
        "def print_sunk_message():\n    'Doc.'\n    print()",
        "def read_ship_data():\n    'Doc.'",
    ],
)
def test_what_the_handout_allows_is_no_violation(source):
    assert list(violations(ast.parse(source))) == []


@pytest.mark.parametrize(
    ("source", "old", "new", "words"),
    [
        (LENIENT, "is_win([2], [1])", "is_win([1], [1])", "expects 'False', but got 'True'"),
        (LENIENT, "is_win([2], [1])", "is_win([2], nothing)", "NameError"),
        (
            OWN_SYMBOLS,
            "([['c']], \\\n    0, 0, 'd'",
            "([['d']], \\\n    0, 0, 'd'",
            "example in the docstring fails",
        ),
    ],
    ids=range(3),
)
def test_an_example_that_fails_is_reported_with_its_line(source, old, new, words, monkeypatch):
    use_few_cases(monkeypatch)
    result = marked(changed(old, new, source=source))
    (rule,) = result.violations
    assert (rule.line, words in rule.message) == (line_of(source, old), True)
    assert (result.ok, result.failures) == (False, [])
