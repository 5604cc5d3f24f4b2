"""Test students' battleship_functions.py. This runs their code, and is no sandbox.

Exits 0 if all are ok, 1 if any is not, 2 if one is missing or cannot be read.
"""

import json
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tqdm import tqdm

from webapp.cli.arguments import csv_path, positive
from webapp.course.marking import feedback
from webapp.course.marking.expectations import FUNCTIONS
from webapp.course.marking.marker import Marks, mark
from webapp.course.uploads.spreadsheet import to_csv
from webapp.course.uploads.submissions import Submission, find
from webapp.rules.wording import counted
from webapp.support.output_files import write_file, writing
from webapp.support.processes import supervised
from webapp.support.terminal import printable

MARKS = {"pass": ".", "fail": "F", "error": "E", "missing": "-"}
MOST_JOBS = 8  # One Python judges all the outcomes, so more would only wait for it.


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a .py file, or a student's or class's folder or zip",
    )
    add("--json", action="store_true", help="print the results as JSON")
    add("--csv", type=csv_path, metavar="FILE", help="write a row for each student")
    add("--feedback", type=Path, metavar="FOLDER", help="write a text file for each student")
    add("--jobs", type=positive, metavar="N", help="submissions at once (default: one a core)")


def command(options: Namespace) -> int:
    found = [find(path, with_path=len(options.paths) > 1) for path in options.paths]
    submissions = [submission for each in found for submission in each.submissions]
    if options.feedback:  # From an earlier run, it may lie among the students' folders.
        ours = options.feedback.name
        submissions = [
            each for each in submissions if each.name != ours or each.source
        ] or submissions
    _prepare(options.csv, options.feedback)
    results = _mark_all(submissions, options.jobs or min(os.cpu_count() or 1, MOST_JOBS))
    if options.csv:
        write_file(options.csv, to_csv([feedback.COLUMNS, *map(feedback.as_row, results)]))
    if options.feedback:
        _write_feedback(options.feedback, results)
    if options.json:
        print(json.dumps([feedback.as_json(result) for result in results], indent=2))
    elif len(results) == 1:
        print(_text(results[0]), end="")
    else:
        _print_table(results, hint=not options.feedback)
    if others := [other for each in found for other in each.others]:
        print(printable(f"Not checked: {', '.join(others)}"), file=sys.stderr)
    return max(2 if result.submission.problem else 0 if result.ok else 1 for result in results)


def _prepare(table: Path | None, folder: Path | None) -> None:
    """Fails now, and not after the whole class."""
    if folder:
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
    if table:
        with writing(table):
            table.open("a").close()


def _mark_all(submissions: list[Submission], jobs: int) -> list[Marks]:
    with supervised():
        pool = ThreadPoolExecutor(jobs)
        try:
            quiet = True if len(submissions) == 1 else None  # None: only on a terminal.
            results = pool.map(mark, submissions)
            return list(tqdm(results, total=len(submissions), unit="student", disable=quiet))
        finally:
            pool.shutdown(cancel_futures=True)


def _text(result: Marks) -> str:
    return "".join(printable(line.expandtabs()) + "\n" for line in feedback.as_lines(result))


def _write_feedback(folder: Path, results: list[Marks]) -> None:
    taken = set()
    for result in results:
        stem = re.sub(r"[^\w ,.@-]+", "_", result.submission.name).strip("._ ")[:60] or "student"
        names = (
            f"{stem} ({n}).txt" if n > 1 else f"{stem}.txt" for n in range(1, len(results) + 1)
        )
        name = next(name for name in names if name.lower() not in taken)
        taken.add(name.lower())
        write_file(folder / name, _text(result).encode())


def _print_table(results: list[Marks], *, hint: bool) -> None:
    names = [printable(result.submission.name) for result in results]
    width = max(map(len, names))
    # Each function's name heads its own column, and the later ones pass down beside it.
    for number, function in enumerate(FUNCTIONS):
        print(f"{'':{width}}  {'| ' * number}{function}")
    for name, result in zip(names, results, strict=True):
        marks = " ".join(MARKS[status] for status in result.functions.values())
        rules = f"{counted(len(result.rules), 'rule')} broken" if result.rules else ""
        remark = "ok" if result.ok else printable(feedback.note(result)) or rules
        print(f"{name:{width}}  {marks}  {remark}".rstrip())
    print("\n" + "   ".join(f"{letter} {status}" for status, letter in MARKS.items()))
    advice = " --feedback FOLDER writes each student's failures." if hint else ""
    print(f"{sum(result.ok for result in results)} of {len(results)} are ok.{advice}")
