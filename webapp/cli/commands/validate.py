"""Check game files. Exits 0 if all are valid, 1 if any is invalid, 2 if one cannot be read."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from itertools import groupby

from webapp.cli.arguments import csv_path
from webapp.course.uploads.batch import Batch, read_game_file
from webapp.course.uploads.verdicts import STUDENT_COLUMNS, Verdict, judge, verdicts_csv
from webapp.rules.gamefile.lines import Remark
from webapp.support.errors import FAILED, USAGE_ERROR
from webapp.support.own_files import replace_file
from webapp.support.terminal import printable

EXIT_CODES = {"valid": 0, "invalid": FAILED, "unreadable": USAGE_ERROR}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a game file, folder or zip; - for standard input")
    add("--strict", action="store_true", help="fail a file that needs tidying")
    add("--json", action="store_true", help="print the results as JSON")
    add("--csv", type=csv_path, metavar="FILE", help="write a row for each file or student")


def command(options: Namespace) -> int:
    batch = Batch()
    for is_input, names in groupby(options.files, key=lambda name: name == "-"):
        if is_input:
            batch.files += [read_game_file(name, sys.stdin.buffer.read) for name in names]
        else:
            batch.add_paths(list(names))
    verdicts = [judge(file, strict=options.strict) for file in batch.files]
    if options.csv:
        replace_file(options.csv, verdicts_csv(verdicts))
    if options.json:
        print(json.dumps([_as_json(verdict) for verdict in verdicts], indent=2))
    else:
        for verdict in verdicts:
            _print(verdict)
        if (
            len(verdicts) > len(options.files)
            or sum(bool(file.student) for file in batch.files) > 1
        ):
            print(f"{sum(verdict.valid for verdict in verdicts)} of {len(verdicts)} are valid.")
    if batch.others:
        print(batch.not_judged, file=sys.stderr if options.json else sys.stdout)
    return max(EXIT_CODES[verdict.code] for verdict in verdicts)


def _as_json(verdict: Verdict) -> dict[str, object]:
    return {
        "file": verdict.name,
        "verdict": verdict.code,
        "error": verdict.error or None,
        "problems": _remarks(verdict.report.problems) if verdict.report else [],
        "notes": _remarks(verdict.report.notes) if verdict.report else [],
        **dict(zip(STUDENT_COLUMNS, (value or None for value in verdict.owner), strict=True)),
    }


def _remarks(remarks: Sequence[Remark]) -> list[dict[str, object]]:
    return [{"line": line, "column": column, "message": text} for line, column, text, _ in remarks]


def _print(verdict: Verdict) -> None:
    name, report = printable(verdict.name), verdict.report
    # The path already shows the name of a student's folder.
    owner = verdict.owner if verdict.file.system_id or verdict.file.note else ()
    columns = "".join(f"\t{printable(value)}" for value in owner).rstrip("\t")
    if report is None:
        print(f"{name}: {verdict.words}: {printable(verdict.error)}{columns}")
        return
    for label, remarks in (("", report.problems), ("note: tidied ", report.notes)):
        for line, column, message, _ in remarks:
            print(f"{name}:{line}:{column}: {label}{printable(message)}")
    print(f"{name}: {verdict.words}{columns}")
