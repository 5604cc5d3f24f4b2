"""Check game files. Exits 0 if all are valid, 1 if any is invalid, 2 if one cannot be read."""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

from webapp.cli.common import printable
from webapp.cli.files import read_game_file
from webapp.rules.gamefile.decoding import UnreadableError
from webapp.rules.gamefile.lines import Remark

STATUSES = {"valid": 0, "invalid": 1, "unreadable": 2}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a game file; - for standard input"
    )
    parser.add_argument("--strict", action="store_true", help="fail a file that needs tidying")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")


def command(options: Namespace) -> int:
    results = [_result(name, options.strict) for name in options.files]
    if options.json:
        print(json.dumps(results, indent=2))
    else:
        for result in results:
            _print(result)
    return max(STATUSES[result["verdict"]] for result in results)


def _result(name: str, strict: bool) -> dict[str, Any]:
    result: dict[str, Any] = {
        "file": name,
        "verdict": "unreadable",
        "error": None,
        "problems": [],
        "notes": [],
    }
    try:
        report = read_game_file(name, strict=strict)
    except UnreadableError as error:
        return result | {"error": str(error)}
    return result | {
        "verdict": "valid" if report.valid else "invalid",
        "problems": _remarks(report.problems),
        "notes": _remarks(report.notes),
    }


def _remarks(remarks: list[Remark]) -> list[dict[str, object]]:
    return [{"line": line, "column": column, "message": text} for line, column, text, _ in remarks]


def _print(result: dict[str, Any]) -> None:
    name, verdict = printable(result["file"]), result["verdict"]
    for label, remarks in (("", result["problems"]), ("note: tidied ", result["notes"])):
        for remark in remarks:
            print(f"{name}:{remark['line']}:{remark['column']}: {label}{remark['message']}")
    if result["error"]:
        verdict = f"cannot be read: {result['error']}"
    elif verdict == "valid" and result["notes"]:
        verdict = "valid after tidying"
    print(f"{name}: {verdict}")
