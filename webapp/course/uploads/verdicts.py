"""Gives each game file a verdict, for the site, the command line and the spreadsheet."""

from collections.abc import Iterable
from typing import NamedTuple

from webapp.course.uploads.batch import GameFile
from webapp.course.uploads.readable import fault_in_text
from webapp.course.uploads.spreadsheet import to_csv
from webapp.rules.gamefile.report import Report, check_file
from webapp.rules.messages import Message

COLUMNS = ("file", "verdict", "needs_tidying", "problems", "first_problem")
STUDENT_COLUMNS = ("student", "id", "student_note")


class Verdict(NamedTuple):
    file: GameFile
    report: Report | None
    error: str = ""  # Why there is no report.

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def owner(self) -> tuple[str, str, str]:
        """The values for STUDENT_COLUMNS."""
        return self.file.student, self.file.system_id, self.file.note

    @property
    def valid(self) -> bool:
        return self.report is not None and self.report.valid

    @property
    def code(self) -> str:
        return "unreadable" if self.report is None else "valid" if self.valid else "invalid"

    @property
    def words(self) -> str:
        if self.report is None:
            return Message("cannot be read")
        if not self.valid:
            return Message("invalid")
        return Message("valid after tidying") if self.report.notes else Message("valid")

    @property
    def first_problem(self) -> str:
        for line, column, message, _ in self.report.problems if self.report else ():
            return Message(
                "Line {line}, column {column}: {problem}", line=line, column=column, problem=message
            )
        return self.error


def judge(file: GameFile, *, strict: bool = False) -> Verdict:
    if error := file.error or fault_in_text(file.text):  # Pasted text has not been checked yet.
        return Verdict(file, None, error)
    return Verdict(file, check_file(file.text, strict=strict, saved_as=file.saved_as))


def verdicts_csv(verdicts: Iterable[Verdict]) -> bytes:
    rows = []
    for verdict in verdicts:
        report = verdict.report
        untidy = "yes" if report and report.needs_tidying else "no"
        count = report.problem_count if report else 0
        row = (verdict.name, verdict.code, untidy, count, verdict.first_problem)
        rows.append(row + verdict.owner)
    return to_csv([COLUMNS + STUDENT_COLUMNS, *rows])
