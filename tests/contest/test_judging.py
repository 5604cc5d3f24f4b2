import re
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.helpers.servers import ROOT
from webapp.contest.entrants import piped
from webapp.contest.judging.score_sheet import PARTS
from webapp.exercise.server_check import checks, conversation

PROGRAMS = Path(__file__).parent / "programs"
SWEEPER = (PROGRAMS / "entrant.py").read_text()
SERVER = (ROOT / "tests/exercise/programs/team_server.py").read_text()
(HUNTER,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/contest.md").read_text(), re.DOTALL)
SEEDED_HUNTER = HUNTER.replace("import sys\n", "import sys\n\nrandom.seed(1)\n")
# These tests confine the entries where they can, as an organiser would.
MODE = [] if shutil.which("bwrap") else ["--trusted"]


@pytest.fixture(autouse=True)
def _without_pauses(monkeypatch):
    monkeypatch.setattr(piped, "AFTER_WIN", 0)
    monkeypatch.setattr(conversation, "GREETING_PAUSE", 0)
    monkeypatch.setattr(conversation, "REPEAT_PAUSE", 0)
    monkeypatch.setattr(checks, "CLOCK_TICK", 0)


def hunter(name):
    return {f"{name}/entry.toml": 'bot = "python bot.py"', f"{name}/bot.py": SEEDED_HUNTER}


def sweeper(name, quirk="plain"):
    return {f"{name}/entry.toml": f'bot = "bot.py {quirk}"', f"{name}/bot.py": SWEEPER}


def points(row):
    return [int(row[part]) for part in PARTS]


def test_teams_are_ranked_and_given_the_players_points(teams, contest):
    teams(hunter("ann") | sweeper("bo") | sweeper("cy", "zero-based") | sweeper("di", "quits"))
    teams({"ann/AUTHORS": "Ann Li\nZoë Ek\n"})
    rows, out, error = contest("--games=30", "--seed=1", *MODE)
    assert {name: (row["rank"], points(row)[-3:], row["points"]) for name, row in rows.items()} == {
        "ann": ("1", [8, 8, 4], "20"),
        "bo": ("2", [8, 0, 0], "8"),
        "cy": ("2", [7, 0, 0], "7"),
        "di": ("", [0, 0, 0], "0"),
    }
    assert (rows["ann"]["members"], rows["ann"]["tests"]) == ("Ann Li, Zoë Ek", "")
    assert "Its player passes if x and y are counted from 0." in rows["cy"]["remarks"]
    assert "Its player could not be run: it quit early" in rows["di"]["remarks"]
    assert re.search(rf"\n +our sweep +{float(rows['bo']['mean']):.2f} ", out)
    assert "The most points, 20, go to: ann." in out
    assert "bo: " in error  # Each result is shown as soon as it is known.


def test_one_slip_costs_a_team_one_point_wherever_it_shows(teams, contest):
    player = (PROGRAMS / "team_player.py").read_text()
    server = f"DEFAULT_SIDE = 5\nif __name__ == '__main__':\n    exec({SERVER!r})"
    teams({"ann/src/battleplayer.py": player, "ann/src/battleserver.py": server})
    teams({"ann/src/entry.toml": 'server = "python -S battleserver.py zero-based"'})
    row = contest("--games=2", *MODE).rows["ann"]
    assert points(row) == [1, 3, 1, 3, 1, 10, 8, 0, 4]
    assert "“manual placement” passes if x and y are counted from 0." in row["remarks"]


def test_a_player_gets_the_flags_that_it_needs_and_its_own_servers_prompt(
    teams, contest, monkeypatch
):
    monkeypatch.setattr(conversation, "GREETING_PAUSE", 1)  # This greeting comes in pieces.
    player = (
        "import argparse, shlex, subprocess\n"
        "parser = argparse.ArgumentParser()\n"
        "parser.add_argument('--server-command', required=True)\n"
        "words = shlex.split(parser.parse_args().server_command)\n"
        "shots = ''.join(f'{x}, {y}\\n' for y in range(1, 11) for x in range(1, 11))\n"
        "server = subprocess.Popen(words, stdin=-1, stdout=-1, text=True)\n"
        "assert server.stdout.read(16) == 'Ahoy\\nYour move\\n>'\n"
        "print('0 0', file=server.stdin, flush=True)\n"
        "assert [server.stdout.readline()[:4] for _ in 'ab'] == ['erro', 'Your']\n"
        "server.communicate(shots)\n"
    )
    server = "print('Ahoy')\nwhile input('Your move\\n>'):\n    print('miss')"
    teams({"ann/battleplayer.py": player, "ann/battleserver.py": server})
    assert contest("--games=1", *MODE).rows["ann"]["wins"] == "8"


@pytest.mark.parametrize(
    ("files", "player", "starts"),
    [
        ({"server/BattleServer.py": ""}, "player/battleplayer.py", "../server/BattleServer.py"),
        ({"game.py": "", "entry.toml": 'server = "game.py"'}, "battleplayer.py", "game.py"),
    ],
)
@pytest.mark.parametrize("mode", [MODE, ["--trusted"]], ids=["usual", "trusted"])
def test_the_stand_in_takes_the_place_of_the_teams_own_server(
    teams, contest, files, player, starts, mode
):
    code = (
        "import subprocess, sys\n"
        "shots = ''.join(f'{x} {y}\\n' for y in range(1, 11) for x in range(1, 11))\n"
        f"subprocess.run([sys.executable, {starts!r}], input=shots, text=True)"
    )
    teams({f"ann/{name}": text for name, text in (files | {player: code}).items()})
    assert contest("--games=1", *mode).rows["ann"]["wins"] == "8"


def test_each_contest_has_a_new_secret_and_the_printed_one_repeats_it(teams, contest):
    teams(sweeper("bo"))
    first, second = (contest("--games=20", *MODE).out for _ in range(2))
    assert first.split()[-1] != second.split()[-1]
    assert contest("--games=20", "--seed", first.split()[-1], *MODE).out == first


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"battleplayer.py": "import nothing_here"}, "Put nothing_here in the team's folder"),
        ({"battleserver.py": "print 'hello'"}, "Its server could not be run"),
        ({"battleplayer.py": "print('I won')"}, "It must start battleserver.py"),
        ({"entry.toml": 'bot = "./missing"'}, "Check the command."),
        ({"entry.toml": 'server = "./missing"'}, "Check the command."),
        (
            {"notes.txt": ""},
            "It has no battleplayer.py. Add one, or give its command in entry.toml.",
        ),
    ],
)
def test_a_team_that_cannot_be_run_is_told_what_to_change(teams, contest, files, words):
    teams({"bo/entry.toml": "bot = 3"} | {f"ann/{name}": text for name, text in files.items()})
    rows = contest("--games=1", *MODE).rows
    assert (rows["ann"]["points"], words in rows["ann"]["remarks"]) == ("0", True)


def test_the_report_is_one_file_and_replays_the_two_best_on_one_fleet(teams, contest):
    name = "=<b>Zoë & co"
    teams(hunter(name) | sweeper("bo") | sweeper("cy", "wastes") | sweeper("di", "crashes"))
    rows = contest("--games=12", "--seed=1", "--report=r.html", *MODE).rows
    assert f"'{name}" in rows
    page = BeautifulSoup(Path("r.html").read_text("utf-8"), "html.parser")
    assert not page.select("bdi *, t, script, link, [src], [href]")
    assert [each.text for each in page.select(".podium h2")] == [name, "bo", "cy"]
    assert [each.text for each in page.select(".replay h3")] == [name, "bo"]
    one, other = (sea.select("i") for sea in page.select(".sea"))
    ships = [[n for n, i in enumerate(sea) if "ship" in i.get("class", [])] for sea in (one, other)]
    assert (len(ships[0]), ships[0]) == (17, ships[1])
    assert all(f"--fired: {n + 1};" in other[n]["style"] for n in ships[1])  # It sweeps in order.


def test_a_sheet_that_the_judge_has_added_to_is_not_overwritten(teams, contest):
    teams(sweeper("bo"))
    Path("out.csv").write_text("team,tests\nbo,9\n")
    assert "will not overwrite out.csv" in contest(*MODE).error
