import io
import signal
import subprocess
import sys

import pytest

from tests.helpers.servers import ROOT
from webapp.cli import main


@pytest.fixture
def server(capsys, monkeypatch):
    def run(flags, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return main.battleserver(flags.split()), *capsys.readouterr()

    return run


def test_it_needs_only_the_standard_library(script):
    done = script(
        "battleserver", "--size=2,1", "--destroyer=1,1h", typed="1 1\n2,1\n", python=["-S"]
    )
    assert (done.returncode, done.stdout) == (0, "> hit destroyer\n> sunk destroyer\nyou win!\n")


def test_random_ships_fit_around_fixed_ones_and_a_seed_repeats_them(server):
    flags = "--size=5,5 --carrier=r --destroyer=3,1,v --random --show --seed=4"
    board = server(flags)[1]
    assert (board[2], board[8], 25 - board.count("-")) == ("d", "d", 17)
    assert server(flags)[1] == board != server(flags + "0")[1]


def test_repeats_do_no_damage_and_each_bad_line_gets_one_error(server):
    typed = "3 3\n3 3\n1, 1\n1 1\n\nfoo\n0 1\n1 4\n1 2 3\n2 1\n"
    _, out, _ = server("--size=3,3 --destroyer=1,1,h", typed)
    lines = [line.removeprefix("> ").partition(":")[0] for line in out.splitlines()]
    assert lines == ["miss"] * 2 + ["hit destroyer"] * 2 + ["error"] * 5 + [
        "sunk destroyer",
        "you win!",
    ]


def test_a_game_files_letters_are_the_names_and_symbols(server):
    _, out, _ = server(f"--file {ROOT}/games/game3.txt --show --play --names=sunk", "1 1\n3 3\n")
    assert out == "xxx\ny--\ny-z\n> hit\n> sunk z\n> \n"


def test_the_largest_board(server):
    assert (
        server("--size=1000,1000 --carrier=996,1000,h --random", "1000 1000\n")[1]
        == "> hit carrier\n> \n"
    )


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--carrier=7,1,h", "carrier runs off the board"),
        ("--carrier=0,1,h", "carrier starts off the board"),
        ("--carrier=1,2,h --cruiser=3,1,v", "cruiser overlaps carrier at 3,2"),
        ("--size=4,4 --carrier=r", "carrier is 5 squares long"),
        ("--size=5,1 --destroyer=2,1,h --cruiser=r", "no way to fit cruiser"),
        ("--submarine=1,1,x", "--submarine must be x,y,h"),
        ("--play", "no ships"),
        ("--file=nowhere.txt", "No such file"),
        (f"--file={ROOT}/games/bad-gap.txt", "ship f has a gap"),
        (f"--file={ROOT}/games/game1.txt --random", "leave out"),
    ],
)
def test_a_faulty_board_is_one_line_and_exit_2(server, flags, words):
    status, out, error = server(flags)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert words in error


@pytest.mark.parametrize(
    ("flags", "words"), [("--size=1001,5 --random", "from 1 to 1000"), ("--size=5", "not a size")]
)
def test_a_faulty_size_is_a_usage_error(server, flags, words):
    status, out, error = server(flags)
    assert (status, out, error.startswith("usage: battleserver")) == (2, "", True)
    assert words in error.splitlines()[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_the_prompt_is_flushed_into_a_pipe_and_ctrl_c_ends_it_quietly():
    command = [sys.executable, ROOT / "battleserver.py", "--random"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes
    ) as process:
        assert process.stdout.read(2) == b"> "
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read().strip()) == (
            130,
            b"battleserver: interrupted",
        )
