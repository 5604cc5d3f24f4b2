"""A command that meets a full disk, a closed stream or Ctrl-C ends with at most one line."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers.servers import ROOT

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs Linux")

COMMANDS = ["battleship validate games/game1.txt", "battleserver --random", "battleplayer --help"]


def run(command, before="", **options):
    name, *words = command.split()
    # Under nohup, the child would inherit an ignored SIGINT.
    reset = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    code = f"{reset}\n{before}\nfrom webapp.cli import main\nraise SystemExit(main.{name}())"
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL} | options
    words = [sys.executable, "-c", code, *words]
    done = subprocess.run(
        words, cwd=ROOT, stderr=subprocess.PIPE, check=False, timeout=60, **options
    )
    return done.returncode, done.stderr.decode().removeprefix(f"{name}: ")


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_disk(command, unbuffered, monkeypatch):
    if unbuffered:  # argparse hides a failed write of its help, so the player plays a game.
        command = command.replace("--help", "--strategy=sweep")
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with Path("/dev/full").open("w") as full:
        assert run(command, stdout=full) == (2, "error: input or output: No space left on device\n")


@pytest.mark.parametrize("command", COMMANDS)
def test_a_closed_output(command):
    assert run(command, preexec_fn=lambda: os.close(1)) == (2, "error: standard output is closed\n")


def test_a_closed_input_is_an_empty_one():
    closed = {"preexec_fn": lambda: os.close(0)}
    assert run("battleserver --random", **closed) == (0, "")
    assert run("battleship validate -", **closed) == run("battleship validate -")


def test_it_ends_quietly_when_its_reader_has_gone():
    reader, writer = os.pipe()
    os.close(reader)
    assert run("battleserver --random", stdout=writer) == (1, "")
    os.close(writer)


@pytest.mark.parametrize("command", [*COMMANDS, "battleship serve --port=0"])
def test_ctrl_c_while_it_is_still_loading(command):
    press = (
        "import signal, sys; sys.addaudithook(lambda event, about: "
        "event == 'import' and about[0] in ('webapp.rules.cells', 'granian')"
        " and signal.raise_signal(signal.SIGINT))"
    )
    assert run(command, before=press) == (130, "interrupted\n")
