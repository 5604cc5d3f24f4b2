import json
import os
import shutil
import socket
import sys
from pathlib import Path

import pytest

from tests.contest.test_entrants import of_process, wait_for
from webapp.contest.entrants import confinement

pytestmark = pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")

PRYING_BOT = Path(__file__).parent / "programs" / "prying_bot.py"
COMMANDS = {"bot": 'bot = "pry.py"', "player": 'player = "pry.py"', "server": 'server = "pry.py"'}


@pytest.fixture
def prying_team(teams, tmp_path, monkeypatch):
    """Sets up a team that tries to reach a rival, a home, a listener and this process."""
    (tmp_path / "home").mkdir()
    (tmp_path / "home/diary").write_text("private")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("ORGANISERS_TOKEN", "private")

    def set_up(role, daemon=""):
        given = {
            "rival": str(tmp_path / "teams/bo/rival.txt"),
            "home": str(tmp_path / "home/diary"),
            "original": str(tmp_path / "teams/spy/notes.txt"),
            "pid": os.getpid(),
            "cmdline": of_process(os.getpid(), "cmdline"),
            "port": listener.getsockname()[1],
            "daemon": daemon,
        }
        teams({"bo/rival.txt": "a plan", "spy/pry.py": PRYING_BOT.read_text()})
        teams({"spy/entry.toml": COMMANDS[role], "spy/given.json": json.dumps(given)})

    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield set_up


@pytest.mark.parametrize("role", COMMANDS)
def test_an_entry_reaches_only_its_scratch_copy_and_leaves_nothing_running(
    prying_team, contest, tmp_path, role
):
    prying_team(role, daemon=f"daemon of {tmp_path}")
    assert "reached scratch only" in contest("--games=1").rows["spy"]["remarks"]
    assert not Path("teams/spy/notes.txt").exists()
    assert wait_for(
        lambda: (
            not any(
                f"daemon of {tmp_path}" in of_process(path.name, "cmdline")
                for path in Path("/proc").glob("[0-9]*")
            )
        )
    )


def test_a_trusted_entry_is_not_confined(prying_team, contest):
    """This shows that the bot's tries can succeed, so that the test above can fail."""
    prying_team("bot")
    remarks = contest("--games=1", "--trusted").rows["spy"]["remarks"]
    assert "reached rival copies home variable process network original" in remarks


def test_teams_that_lie_in_a_system_folder_are_still_hidden(
    prying_team, contest, tmp_path, monkeypatch
):
    monkeypatch.setattr(confinement, "SYSTEM", (*confinement.SYSTEM, str(tmp_path)[1:]))
    prying_team("bot")
    assert "reached scratch only" in contest("--games=1").rows["spy"]["remarks"]


@pytest.mark.parametrize(
    ("bwrap", "words"),
    [(None, "apt install bubblewrap"), ("echo 'bwrap: no userns' >&2", "(bwrap: no userns)")],
)
def test_without_bubblewrap_it_refuses_in_one_line(
    teams, contest, monkeypatch, tmp_path, bwrap, words
):
    teams({"ann/battleplayer.py": "open('ran', 'w')"})
    monkeypatch.setenv("PATH", str(tmp_path))
    if bwrap:
        Path("bwrap").write_text(f"#!/bin/sh\n{bwrap}\n")
        Path("bwrap").chmod(0o700)
    rows, _, error = contest()
    assert (rows, error.count("\n"), words in error, "--trusted" in error) == ({}, 1, True, True)


def test_an_entry_is_given_nothing_that_holds_the_secret(teams, contest, monkeypatch):
    given, start = [], confinement.Program

    def record(words, environment):
        folder = Path(environment["HOME"])
        files = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
        given.append(repr([words, environment, files, sys.argv, dict(os.environ)]))
        return start(words, environment=environment)

    monkeypatch.setattr(confinement, "Program", record)
    teams({"ann/battleplayer.py": ""})
    seed = contest("--games=1").out.split()[-1]
    assert (len(seed) > 20, len(given) > 1, seed[:12] in "".join(given)) == (True, True, False)
