"""Correct solutions, and helpers that put mistakes into them and mark them."""

import inspect
from pathlib import Path

from webapp.course.marking import marker
from webapp.course.marking.scheme import Scheme
from webapp.course.uploads.submissions import Submission
from webapp.rules import battleship_functions

SOLUTIONS = Path(__file__).parents[1] / "course" / "marking" / "solutions"
OURS = inspect.getsource(battleship_functions)
LENIENT = (SOLUTIONS / "lenient.txt").read_text()
OWN_SYMBOLS = (SOLUTIONS / "own_symbols.txt").read_text()


def changed(*olds_and_news, source=LENIENT):
    for old, new in zip(olds_and_news[::2], olds_and_news[1::2], strict=True):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def marked(source, **scheme):
    return marker.mark(Submission("Ann", source), Scheme(**scheme))


def use_few_cases(monkeypatch, count=marker.FIRST_CASES):
    """Marks with only the simplest cases, to save time in a test that needs no others."""
    suite = marker.suite
    monkeypatch.setattr(marker, "suite", lambda *key: suite(*key)[:count])


def not_passing(result):
    return {name: status for name, status in result.functions.items() if status != "pass"}


def line_of(source, text):
    return source[: source.index(text)].count("\n") + 1
