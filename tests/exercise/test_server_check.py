import sys
from pathlib import Path

import pytest

from webapp.cli.battleship import main

SERVER = Path(__file__).parent / "programs" / "team_server.py"


@pytest.fixture
def check(capsys):
    def run(quirk):
        status = main(["check-server", f"'{sys.executable}' -IS '{SERVER}' {quirk}"])
        out = capsys.readouterr().out
        return status, [line[6:] for line in out.splitlines() if line.startswith("FAIL")], out

    return run


@pytest.mark.parametrize("quirk", ["chatty", "raises", "commas"])
def test_any_prompt_error_wording_or_answer_to_a_repeat_passes(check, quirk):
    assert check(quirk)[:2] == (0, [])


@pytest.mark.parametrize(
    ("fault", "point", "words"),
    [
        ("wrong-letter", "--show", "expected: -ccccc----"),
        ("transposed", "--show", "got:      -------rrr"),
        ("misplaces", "manual placement", "--destroyer=7,5,h --show"),
        ("same-board", "random placement", "the same board again"),
        ("only-down", "random placement", "always lay the same way"),
        ("shy", "random placement", "no ship ever lay in column 10"),
        ("random-overlaps", "random placement", "five whole ships"),
        ("size-swapped", "--size", "4 rows of 7 cells"),
        ("drops-a-ship", "refuses a board that is too small", "--size=4,4 --carrier=r"),
        ("shots-swapped", "--size", "got:      Error: off the board"),
        ("no-choice", "refuses a board that is too small", "empty sequence"),
        ("lets-zero-in", "refuses a ship off the board", "--carrier=0,1,h"),
        ("index-error", "refuses a ship off the board", "IndexError"),
        ("overlaps", "refuses overlapping ships", "an error (overlapping), and no board"),
        ("hits-twice", "play to a win", "| 2 1 | 2 1\n      expected: no new damage"),
        ("never-sinks", "play to a win", "expected: sunk carrier\n      got:      hit carrier"),
        ("never-wins", "play to a win", "you win!"),
    ],
)
def test_a_faulty_server_fails_on_its_own_point_alone(check, fault, point, words):
    status, failed, out = check(fault)
    assert (status, failed) == (1, [point])
    assert words in out


def test_a_program_that_refuses_everything_passes_nothing(capsys):
    assert main(["check-server", f"'{sys.executable}' -IS -c 'raise SystemExit(1)'"]) == 1
    assert "0 of 8 points pass" in capsys.readouterr().out
    assert main(["check-server", "./nothing"]) == 2
