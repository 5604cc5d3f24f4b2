import csv
from pathlib import Path
from typing import NamedTuple

import pytest

from webapp.cli import main
from webapp.contest.judging import judge


class Held(NamedTuple):
    rows: dict[str, dict[str, str]]  # The CSV's rows, by team.
    out: str
    error: str


@pytest.fixture
def teams(tmp_path, monkeypatch):
    """Returns a function that writes files into the folder `teams`."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, content in files.items():
            path = Path("teams", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content, "utf-8")

    return write


@pytest.fixture
def contest(capsys, monkeypatch):
    monkeypatch.setattr(judge, "OUR_STRATEGIES", ["hunt", "sweep"])  # The admiral is slower.

    def hold(*flags, folder="teams"):
        status = main.battleship(["contest", folder, "--jobs=1", "--csv=out.csv", *flags])
        lines = [] if status else Path("out.csv").read_text("utf-8-sig").splitlines()
        return Held({row["team"]: row for row in csv.DictReader(lines)}, *capsys.readouterr())

    return hold
