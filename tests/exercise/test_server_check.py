import io
import random
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from webapp.cli import main
from webapp.exercise.server_check import checks, conversation
from webapp.exercise.server_check.server_under_test import ServerUnderTest, ShowResult

SERVER = Path(__file__).parent / "programs" / "team_server.py"


@pytest.fixture
def show_in_process(monkeypatch):
    """Returns a function that makes some runs of --show happen in this process, to save time.

    The function takes a test of the flags. Games and crashes always use a real process.
    """
    code, real_show = compile(SERVER.read_text(), SERVER, "exec"), ServerUnderTest.show

    def show(server, flags):
        monkeypatch.setattr(
            sys, "argv", [SERVER, server.words[-1], *server.translated(flags).split(), "--show"]
        )
        status = 0
        with redirect_stdout(io.StringIO()) as output:
            try:
                exec(code, {})
            except SystemExit as stop:
                status = stop.code
            except (IndexError, ValueError):
                return real_show(server, flags)
        lines = output.getvalue().splitlines()
        return ShowResult(server.command(f"{flags} --show"), status, lines, "")

    def choose(is_chosen):
        def either(server, flags):
            return show(server, flags) if is_chosen(flags) else real_show(server, flags)

        monkeypatch.setattr(ServerUnderTest, "show", either)

    state = random.getstate()
    random.seed(0)
    yield choose
    random.setstate(state)


@pytest.fixture
def check(capsys, monkeypatch):
    monkeypatch.setattr(checks, "CLOCK_TICK", 0)
    monkeypatch.setattr(conversation, "REPEAT_PAUSE", 0)  # Our servers answer a repeat in one line.

    def run(quirk):
        status = main.battleship(["check-server", f"'{sys.executable}' -IS '{SERVER}' {quirk}"])
        out = capsys.readouterr().out
        lost = [line for line in out.splitlines() if line.startswith(("FAIL", "SLIP"))]
        return status, lost, out

    return run


@pytest.mark.parametrize("quirk", ["chatty", "raises", "commas"])
def test_any_prompt_error_wording_or_answer_to_a_repeat_passes(
    check, show_in_process, monkeypatch, quirk
):
    show_in_process(lambda flags: flags == checks.AT_RANDOM)
    if quirk == "commas":  # This server has no greeting or prompt to wait for.
        monkeypatch.setattr(conversation, "START_MARGIN", 0)
        monkeypatch.setattr(conversation, "GREETING_PAUSE", 0)
    assert check(quirk)[:2] == (0, [])


@pytest.mark.parametrize(
    ("fault", "point", "words"),
    [
        ("wrong-letter", "--show", "expected: -ccccc----"),
        ("misplaces", "manual placement", "--destroyer=7,5,h --show"),
        ("same-board", "random placement", "the same board again"),
        ("only-down", "random placement", "always lay the same way"),
        ("shy", "random placement", "no ship ever lay in column 10"),
        ("random-overlaps", "random placement", "five whole ships"),
        ("drops-a-ship", "refuses a board that is too small", "--size=4,4 --carrier=r"),
        ("shots-swapped", "--size", "got:      Error: off the board"),
        ("no-choice", "refuses a board that is too small", "empty sequence"),
        ("lets-zero-in", "refuses a ship off the board", "--carrier=0,1,h"),
        ("goes-on", "refuses a ship off the board", "got:      Unable to place ship\n"),
        ("index-error", "refuses a ship off the board", "IndexError"),
        ("overlaps", "refuses overlapping ships", "an error (overlapping), and no board"),
        ("never-sinks", "play to a win", "expected: sunk carrier\n      got:      hit carrier"),
        ("never-wins", "play to a win", "you win!"),
    ],
)
def test_a_faulty_server_fails_on_its_own_point_alone(
    check, show_in_process, monkeypatch, fault, point, words
):
    show_in_process(lambda flags: flags != checks.PLACED)  # One real run times the server's start.
    monkeypatch.setattr(conversation, "CORRECTION_WAIT", 0)  # These servers answer in one line.
    monkeypatch.setattr(conversation, "GREETING_PAUSE", 0)  # These servers print only a prompt.
    status, failed, out = check(fault)
    assert (status, failed) == (1, [f"FAIL  {point}"])
    assert words in out


@pytest.mark.parametrize(
    ("slip", "point", "condition"),
    [
        ("zero-based", "manual placement", "x and y are counted from 0"),
        ("row-first", "manual placement", "x and y are swapped"),
        ("turned", "manual placement", "h and v are swapped"),
        ("transposed", "manual placement", "x and y are swapped, and if h and v are swapped"),
        (
            "zero-based,row-first",
            "manual placement",
            "x and y are counted from 0, and if x and y are swapped",
        ),
        ("no-comma", "manual placement", "a ship's place has no comma before h or v"),
        ("lists", "--show", "the numbers and brackets around its board are ignored"),
        ("size-swapped", "--size", "x and y are swapped"),
        ("hits-twice", "play to a win", "no cell is fired at twice"),
        ("wins-late", "play to a win", "one more line is typed after the last shot"),
        ("nameless", "play to a win", "an answer need not name the ship"),
    ],
)
def test_a_slip_is_named_and_the_other_points_are_judged_under_it(
    check, show_in_process, monkeypatch, slip, point, condition
):
    show_in_process(lambda flags: flags != checks.PLACED)
    monkeypatch.setattr(conversation, "CORRECTION_WAIT", 0.3 if slip == "wins-late" else 0)
    monkeypatch.setattr(conversation, "GREETING_PAUSE", 0)
    status, lost, out = check(slip)
    assert (status, lost) == (1, [f"SLIP  {point}"])
    assert f"SLIP  {point}\n      passes if {condition}\n" in out
    assert out.endswith("7 of 8 points pass.\n")


def test_a_server_without_size_loses_only_the_points_that_need_another_size(check):
    _, lost, out = check("no-size")
    assert lost == ["FAIL  --size", "FAIL  refuses a board that is too small"]
    assert "it was tried as if --size is left out" in out


def test_a_program_that_refuses_everything_passes_nothing(capsys):
    assert (
        main.battleship(["check-server", f"'{sys.executable}' -IS -c 'raise SystemExit(1)'"]) == 1
    )
    assert "0 of 8 points pass" in capsys.readouterr().out
    assert main.battleship(["check-server", "./nothing"]) == 2
