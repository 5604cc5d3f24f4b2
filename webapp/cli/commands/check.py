"""Test and mark students' battleship_functions.py. Their code runs in a sandbox.

Exits 0 if all are ok, 1 if any is not, 2 if one is missing or cannot be read.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from webapp.cli.arguments import csv_path, positive
from webapp.course.marking.given_code import read_starter
from webapp.course.marking.scheme import DEFAULT_SCHEME, read_scheme
from webapp.course.uploads.submissions import find_submissions
from webapp.support.errors import FAILED, USAGE_ERROR, CommandError
from webapp.support.output_files import writing
from webapp.support.own_files import check_replaceable, replace_file
from webapp.support.terminal import printable
from webapp.support.wording import counted

NEEDS_EXTRA = 'check needs a sandbox. In the project\'s folder, run: pip install ".[course]"'


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    paths_help = "a .py file, or a student's or class's folder or zip"
    add("paths", nargs="+", metavar="PATH", help=paths_help)
    add("--json", action="store_true", help="print the results as JSON")
    add("--csv", type=csv_path, metavar="FILE", help="write a row for each student")
    add("--feedback", type=Path, metavar="FOLDER", help="write a text file for each student")
    add("--scheme", type=Path, metavar="FILE", help="weights, deductions and names, in TOML")
    add("--starter", type=Path, metavar="FILE", help="the given code, which must stay unchanged")
    add("--report", type=Path, metavar="FILE", help="write one HTML page about the class")
    add("--canvas", type=Path, metavar="FILE", help="write a CSV file for Canvas's gradebook")
    add("--gradescope", type=Path, metavar="FILE", help="write one student's results.json")
    add("--junit", type=Path, metavar="FILE", help="write JUnit XML, for any CI")
    add("--jobs", type=positive, metavar="N", help="submissions at once (default: one a core)")


def command(options: Namespace) -> int:
    if not (find_spec("wasmtime") and find_spec("componentize_py")):
        raise CommandError(NEEDS_EXTRA)
    # These are imported late, so that `battleship --help` works without the sandbox.
    from webapp.course.marking import class_report, feedback, feedback_files, gradebooks, marker  # noqa: PLC0415

    scheme = read_scheme(options.scheme) if options.scheme else DEFAULT_SCHEME
    if options.starter:
        scheme = replace(scheme, given=read_starter(options.starter))
    submissions, skipped = find_submissions(options.paths, options.feedback)
    if options.gradescope and len(submissions) != 1:
        raise CommandError(f"--gradescope takes one submission, and there are {len(submissions)}")
    formats: list[tuple[Path | None, Callable[[list[marker.Marks]], bytes]]] = [
        (options.csv, feedback.as_csv),
        (options.report, lambda results: class_report.class_report(results, scheme.title)),
        (options.canvas, lambda results: gradebooks.as_canvas(results, scheme.title)),
        (options.gradescope, lambda results: gradebooks.as_gradescope(results[0])),
        (options.junit, gradebooks.as_junit),
    ]
    # Marking a class is slow, so first make sure that the results can be written.
    if options.feedback:
        with writing(options.feedback):
            options.feedback.mkdir(parents=True, exist_ok=True)
    check_replaceable(*(path for path, _ in formats))
    results = marker.mark_all(submissions, options.jobs, scheme)
    if options.feedback:
        for notice in feedback_files.write_feedback(options.feedback, results, options.paths):
            print(printable(notice), file=sys.stderr)
    for path, formatted in formats:
        if path:
            replace_file(path, formatted(results))
    if options.json:
        print(json.dumps([feedback.as_json(result) for result in results], indent=2))
    elif len(results) == 1:
        print(feedback.as_text(results[0]), end="")
    else:
        print(*feedback.table_lines(results), sep="\n")
        advice = "" if options.feedback else " --feedback FOLDER writes each student's failures."
        print(f"{sum(result.ok for result in results)} of {len(results)} are ok.{advice}")
    if skipped:
        print(printable(f"Not checked: {', '.join(skipped)}"), file=sys.stderr)
    if options.canvas and (unread := sum(not result.was_run for result in results)):
        notice = f"{options.canvas} gives 0 for {counted(unread, 'submission')} that could not"
        print(printable(f"{notice} be checked. Look before you upload it."), file=sys.stderr)
    if any(submission.problem for submission in submissions):
        return USAGE_ERROR
    return 0 if all(result.ok for result in results) else FAILED
