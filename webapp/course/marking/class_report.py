"""The teacher's page about a whole class."""

from collections import Counter
from statistics import mean, median
from typing import NamedTuple

from webapp.course.marking import feedback
from webapp.course.marking.comparison import as_python, parameters
from webapp.course.marking.expectations import FUNCTIONS, Call
from webapp.course.marking.marker import Marks
from webapp.support.reports import render_report

BANDS = 10
MISTAKES_SHOWN = 9


class Mistake(NamedTuple):
    """A smallest failing call, and the students who share it."""

    function: str
    call: Call
    expected: str | None
    students: list[int]  # Their positions in the list of results.

    @property
    def python(self) -> str:
        return as_python(self.function, self.call)

    @property
    def arguments(self) -> dict[str, object]:
        return dict(zip(parameters(self.function), self.call.arguments, strict=True))


def class_report(results: list[Marks], title: str) -> bytes:
    marks, total = [result.score.mark for result in results], results[0].score.total
    bands = Counter(int(round(BANDS * mark / total, 6)) for mark in marks)
    return render_report(
        "class.html",
        title=title,
        results=results,
        total=total,
        mean=round(mean(marks), 1),
        median=median(marks),
        spread=[(round(total * band / BANDS, 2), bands[band]) for band in range(BANDS + 1)],
        working={
            name: sum(result.functions[name] in ("pass", "rule") for result in results)
            for name in FUNCTIONS
        },
        mistakes=_commonest_mistakes(results),
        feedback=feedback,
    )


def _commonest_mistakes(results: list[Marks]) -> list[Mistake]:
    """Leaves out unwritten functions, and failures that another function causes."""
    mistakes: dict[str, Mistake] = {}
    for number, result in enumerate(results):
        for failure in result.failures:
            is_unwritten = "NotImplementedError" in (failure.got or "")
            if failure.function and failure.call and not (failure.fix_first or is_unwritten):
                new = Mistake(failure.function, failure.call, failure.expected, [])
                mistakes.setdefault(new.python, new).students.append(number)
    return sorted(mistakes.values(), key=lambda each: -len(each.students))[:MISTAKES_SHOWN]
