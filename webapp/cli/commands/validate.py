"""Check game files. Exits 0 if all are valid, 1 if any is invalid, 2 if one cannot be read."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from webapp.cli.arguments import csv_path
from webapp.course.uploads.batch import Batch, GameFile, Limits, read_game_file
from webapp.course.uploads.bundles import TooMuchError, in_path, is_bundle, read_start
from webapp.course.uploads.verdicts import Verdict, judge, verdicts_csv
from webapp.rules.gamefile.lines import Remark
from webapp.support.output_files import write_file
from webapp.support.terminal import printable

STATUSES = {"valid": 0, "invalid": 1, "unreadable": 2}
MAX_FILES, MAX_TEXT_KB, MAX_LINES = 2000, 32 * 1024, 1_000_000  # For each folder or zip.


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a game file, folder or zip; - for standard input")
    add("--strict", action="store_true", help="fail a file that needs tidying")
    add("--json", action="store_true", help="print the results as JSON")
    add("--csv", type=csv_path, metavar="FILE", help="write a row for each file")


def command(options: Namespace) -> int:
    batch = Batch()
    for name in options.files:
        _gather(name, batch)
    verdicts = [judge(file, strict=options.strict) for file in batch.files]
    if options.csv:
        write_file(options.csv, verdicts_csv(verdicts))
    if options.json:
        print(json.dumps([_as_json(verdict) for verdict in verdicts], indent=2))
    else:
        for verdict in verdicts:
            _print(verdict)
        if len(verdicts) > len(options.files):
            print(f"{sum(verdict.valid for verdict in verdicts)} of {len(verdicts)} are valid.")
    if batch.others:
        print(batch.not_judged, file=sys.stderr if options.json else sys.stdout)
    return max(STATUSES[verdict.code] for verdict in verdicts)


def _gather(name: str, batch: Batch) -> None:
    path = Path(name)
    if name == "-":
        batch.files.append(read_game_file(name, sys.stdin.buffer.read))
    elif name and is_bundle(path):
        limits = Limits(MAX_FILES, MAX_TEXT_KB, MAX_LINES)
        members = in_path(path, limits.entries, limits.packed)
        try:
            batch.add_bundle(name, f"{path.as_posix()}/".removeprefix("./"), members, limits)
        except TooMuchError as error:
            batch.files.append(GameFile(name, error=f"{error} Split it up."))
    else:
        batch.files.append(read_game_file(name, partial(read_start, path)))


def _as_json(verdict: Verdict) -> dict[str, object]:
    return {
        "file": verdict.name,
        "verdict": verdict.code,
        "error": verdict.error or None,
        "problems": _remarks(verdict.report.problems) if verdict.report else [],
        "notes": _remarks(verdict.report.notes) if verdict.report else [],
    }


def _remarks(remarks: Sequence[Remark]) -> list[dict[str, object]]:
    return [{"line": line, "column": column, "message": text} for line, column, text, _ in remarks]


def _print(verdict: Verdict) -> None:
    name, report = printable(verdict.name), verdict.report
    if report is None:
        print(f"{name}: {verdict.words}: {printable(verdict.error)}")
        return
    for label, remarks in (("", report.problems), ("note: tidied ", report.notes)):
        for line, column, message, _ in remarks:
            print(f"{name}:{line}:{column}: {label}{printable(message)}")
    print(f"{name}: {verdict.words}")
