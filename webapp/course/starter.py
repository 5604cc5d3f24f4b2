"""Gathers the starter kit: the files in `starter-files`, game files, and some marker's cases."""

import json
from pathlib import Path

from webapp.course.marking.expectations import FUNCTIONS
from webapp.course.marking.suites import suite
from webapp.course.marking.symbols import Symbols
from webapp.support.paths import SAMPLE_GAMES

PROGRAMS = Path(__file__).with_name("starter-files")
# Only the student's functions can find the fault in each of these bad files.
BAD_GAMES = ("bent", "gap", "missing-ship", "short", "stray", "symbol", "wrong-letter")
# The simplest quarter of the cases has the small failing grids. A few others catch more mistakes.
SIMPLEST_SHARE, THEN_ONE_IN = 0.25, 10


def starter_files() -> dict[str, bytes]:
    games = [*SAMPLE_GAMES.glob("game*.txt"), *(SAMPLE_GAMES / f"bad-{n}.txt" for n in BAD_GAMES)]
    paths = [*PROGRAMS.glob("*.py"), PROGRAMS / "README.md", *games]
    cases = json.dumps({name: _stored_cases(name) for name in FUNCTIONS})
    return {path.name: path.read_bytes() for path in paths} | {"self_check.json": cases.encode()}


def _stored_cases(function: str) -> list[dict[str, object]]:
    calls = [case.call for case in suite(function, Symbols())]
    simplest = int(SIMPLEST_SHARE * len(calls))
    return [
        call._asdict() | {"changes": list(call.changes.items())}
        for call in calls[:simplest] + calls[simplest::THEN_ONE_IN]
    ]
