import csv
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.helpers.servers import BATTLESHIP, ROOT
from webapp.cli import main
from webapp.contest.entrants import piped
from webapp.contest.entrants.piped import AFTER_WIN

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc")

ENTRANT = Path(__file__).parent / "programs" / "entrant.py"
FORFEIT = 72
WARM_UP = 1  # A bot is started once for a game that does not count.
# This player plays a server twice: once to learn the fleet, and once to claim a perfect game.
OWN_SERVER = """
import subprocess, sys
from pathlib import Path
server = [sys.executable, Path(__file__).resolve().with_name("battleserver.py")]
assert subprocess.check_output([*server, "--carrier=r", "--show"]).split() == [b"------"] * 6
for shots in (["0,0", "6,6"], [f"{x},{y}" for y in range(6) for x in range(6)]):
    typed = "\\n".join(shots).encode()
    said = subprocess.run([*server, "--play"], input=typed, capture_output=True).stdout
Path(sys.argv[1]).write_bytes(said)
print("you win in 8 moves!")
"""


def bot(quirk, name="x"):
    return f"--bot={name}='{sys.executable}' -IS '{ENTRANT}' {quirk}"


def of_process(pid, file):
    with suppress(OSError):
        return Path(f"/proc/{pid}/{file}").read_text()
    return ""


def is_running(pid):
    return bool(of_process(pid, "cmdline"))  # A zombie has no command line.


def pids():
    return Path("pids").read_text().split() if Path("pids").exists() else []


@pytest.fixture
def bench(capsys, monkeypatch, tmp_path):
    """Runs the bench. Returns each player's scores, and the printed text."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(piped, "AFTER_WIN", 0)  # Most of these bots are silent after a win.

    def run(*flags):
        usual = ["--rules=quick", "--games=5", "--strategy=sweep", "--jobs=1", "--csv=out.csv"]
        if main.battleship(["bench", *usual, *flags]):
            return None, capsys.readouterr().err
        assert not any(map(is_running, pids()))
        scores = {}
        for row in csv.DictReader(Path("out.csv").read_text("utf-8").splitlines()):
            scores.setdefault(row["strategy"], []).append(int(row["shots"]))
        return scores, capsys.readouterr().out

    return run


def test_the_manuals_example_wins_every_game(bench):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/contest.md").read_text(), re.DOTALL)
    Path("example.py").write_text(code)
    scores, out = bench("--bot=example=example.py", "--rules=russian")
    assert (max(scores["example"]) <= 100, "example spent" in out) == (True, False)


@pytest.mark.parametrize("quirk", ["plain", "greets", "boasts", "one-game"])
def test_a_bot_that_sweeps_scores_just_as_our_sweep_does(bench, monkeypatch, quirk):
    if quirk in ("boasts", "one-game"):
        monkeypatch.setattr(piped, "AFTER_WIN", AFTER_WIN)
    scores, _ = bench(bot(quirk))
    assert scores["x"] == scores["sweep"]
    assert len(pids()) == WARM_UP + (5 if quirk == "one-game" else 1)


def test_only_entries_are_ranked(bench):
    _, out = bench(bot("plain"), bot("greets", "y"))
    rows = [line.split()[0:3:2] for line in out.splitlines()[1:5]]
    assert rows == [["-", "density"], ["-", "sweep"], ["1=", "x"], ["1=", "y"]]


@pytest.mark.parametrize(
    ("quirk", "condition"),
    [("zero-based", "x and y are counted from 0"), ("row-first", "x and y are swapped")],
)
def test_a_bots_convention_is_found_and_named(bench, quirk, condition):
    scores, out = bench(bot(quirk), "--size=5,8")
    assert scores["x"] == scores["sweep"]
    assert f"x passes if {condition}." in out


def test_repeated_and_illegal_shots_are_moves(bench):
    scores, out = bench(bot("wastes"))
    assert scores["x"] == [score + 3 for score in scores["sweep"]]
    assert "x spent 15 moves on repeated or illegal shots" in out
    assert "x: it printed 'banana', but a shot is two numbers" in out


def test_a_bot_is_shown_the_fleet_afterwards_and_remembers_it_for_a_match(bench):
    scores, _ = bench(bot("learns"), "--games=4", "--match=2", "--repeat=4")
    assert scores["x"] == [scores["sweep"][0], 8] * 2
    heard = Path("heard").read_text().splitlines()
    assert heard[0] == "game 6 6 none cruiser:3 submarine:3 destroyer:2"
    assert f"won {scores['x'][0]}" in heard


@pytest.mark.parametrize(
    ("quirk", "words"),
    [
        (
            "crashes",
            r"it crashed (exit status 1), and fired no shot; it last said: out of <t>\x1b[2J",
        ),
        (
            "throws",
            "it crashed (exit status 1), and fired no shot; it last said: TypeError: no such cell",
        ),
        ("quits", "it quit early, and fired no shot. It must print and flush each shot. If it"),
        ("silent", "it made no move for 0.05 s"),
        ("floods", "it flooded its output"),
        ("tuples", "it printed '(1, 1)', but a shot is two numbers on a line of their own"),
        ("asks", "it printed 'Result: 2 1', but a shot is two numbers"),
        ("no-newline", "it printed '1 1', but a shot is two numbers on a line of their own"),
        ("stuck", "it used 72 moves without winning"),
    ],
)
def test_a_broken_bot_forfeits_and_after_three_games_is_given_up(bench, monkeypatch, quirk, words):
    monkeypatch.setattr(piped, "AFTER_GREETING", 0)
    timeout = {"silent": 0.05, "no-newline": 0.5}.get(quirk, 10)
    scores, out = bench(bot(quirk), f"--timeout={timeout}")
    assert scores["x"] == [FORFEIT] * 5
    assert (
        len(pids()) == WARM_UP + 3 or quirk == "silent"
    )  # A silent bot may be killed before it starts.
    assert f" 5  could not be run: {words}" in out.splitlines()[3]


def test_after_a_forfeit_the_bot_is_started_again_and_one_that_has_won_gets_more_tries(bench):
    scores, out = bench(bot("crashes-four-times"), "--bot=lost=./nothing", "--games=7")
    assert scores["x"] == [scores["sweep"][0], *[FORFEIT] * 4, *scores["sweep"][5:]]
    assert "x forfeited 4 games: it crashed" in out
    assert "could not be run: cannot start ./nothing" in out


@pytest.mark.parametrize(("flags", "options"), [([], "name-hits"), (["--names=sunk"], "none")])
def test_our_player_plays_through_the_relay_and_all_are_told_the_same(bench, flags, options):
    ours = "--bot=ours=battleplayer --strategy=sweep --server-command={server}"
    scores, _ = bench(ours, bot("plain"), "--games=1", *flags)
    assert scores["ours"] == scores["sweep"]
    assert Path("heard").read_text().startswith(f"game 6 6 {options} ")


def test_a_player_that_starts_battleserver_by_name_gets_the_relay(bench, tmp_path):
    Path("team").mkdir()
    Path("team/player.py").write_text(OWN_SERVER)
    Path("team/battleserver.py").write_text("print('you win!')")
    flags = ["--bot-folder=x=team", "--bot-server=x", "--bot-zero-based=x", "--games=2"]
    scores, _ = bench(f"--bot=x=player.py '{tmp_path}/said'", *flags)
    assert scores["x"] == [score + 2 for score in scores["sweep"]]
    assert re.search(r"> hit \w+\n.*> sunk \w+\nyou win!\n$", Path("said").read_text(), re.DOTALL)
    assert Path("team/battleserver.py").read_text() == "print('you win!')"


def test_nothing_that_a_player_is_given_holds_the_seed_or_depends_on_the_fleet(bench):
    Path("spy.py").write_text(
        "import os, re, sys\n"
        "script = re.sub('[0-9a-f]{32}', '', open(sys.argv[1].split()[0]).read())\n"
        "seen = repr([sys.argv, os.environ, script]).replace(sys.argv[1].split('/bat')[0], '')\n"
        "open('seen', 'a').write(seen + '\\n')"
    )
    _, out = bench("--bot=spy=spy.py {server}", "--seed=987654321")
    first, *others = Path("seen").read_text().splitlines()[-3:]
    assert (others, "98765432" in first) == ([first, first], False)
    assert "it quit early, and never fired at the referee's server" in out


def test_the_report_stands_alone_and_names_stay_text(bench):
    name = "+<b>Zoë & co</b>"
    scores, _ = bench(bot("plain", name), bot("crashes", "<i>"), "--report=r.html", "--games=2")
    page = BeautifulSoup(Path("r.html").read_text("utf-8"), "html.parser")
    assert [each.text for each in page.select("td + th")] == ["density", "sweep", name, "<i>"]
    assert not page.select("bdi *, text *, t, script, link, [src], [href]")
    density, sweep, theirs = page.select("article")
    assert density.b.text > sweep.b.text == theirs.b.text
    assert len(theirs.select("svg")[1].select("text")) == max(scores[f"'{name}"])


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--bot=a="], "the command of a is empty"),
        (["--bot=hunt=./bot"], "one of our strategies"),
        (["--bot=a=./bot", "--bot=a=./other"], "two entries"),
        (["--bot=a=./bot", "--bot-zero-based=b"], "no --bot is named 'b'"),
        (["--bot=a=./bot", "--bot-folder=a=nowhere"], "is not a folder"),
        (["--bot=a=./bot {server}", "--rules=russian"], "cannot describe this fleet"),
        (["--bot=a=./bot", "--rules=salvo"], "cannot play salvo"),
        (["--games=999999999"], "the limit is 10,000,000"),
        (["--csv=/dev/full"], "cannot write /dev/full: No space left"),
        (["--report=nowhere/r.html"], "cannot write nowhere/r.html"),
    ],
)
def test_what_cannot_be_played_or_written_is_one_clear_line(bench, flags, words):
    scores, error = bench(*flags)
    assert (scores, error.count("\n"), words in error) == (None, 1, True)


def test_a_bot_without_a_name_is_a_usage_error(bench):
    scores, error = bench("--bot=./bot")
    assert (scores, error.startswith("usage: battleship bench")) == (None, True)
    assert "must begin with the entry's name" in error.splitlines()[-1]


def start_bench(*flags):
    return subprocess.Popen(
        [*BATTLESHIP, "bench", *flags],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: [signal.signal(each, signal.SIG_DFL) for each in (1, 2)],
    )


def wait_for(find):
    for _ in range(600):
        if found := find():
            return found
        time.sleep(0.05)
    raise TimeoutError


@pytest.mark.parametrize("ending", ["SIGINT", "SIGHUP"])
def test_nothing_is_left_running_when_it_is_interrupted(monkeypatch, tmp_path, ending):
    monkeypatch.chdir(tmp_path)
    with start_bench(bot("has-a-child"), "--timeout=99") as process:
        wait_for(lambda: len(pids()) == 2)
        process.send_signal(getattr(signal, ending))
        assert process.wait(30) == 130
    assert wait_for(lambda: not any(map(is_running, pids())))


def test_a_killed_worker_ends_the_run_with_one_line():
    with start_bench("--games=100000", "--jobs=2") as process:

        def both_workers():
            children = of_process(process.pid, f"task/{process.pid}/children").split()
            workers = [pid for pid in children if "spawn_main" in of_process(pid, "cmdline")]
            return len(workers) == 2 and workers

        victim, other = wait_for(both_workers)
        os.kill(int(victim), signal.SIGKILL)
        error = process.communicate(timeout=30)[1]
    assert (error.count("\n"), "a worker was killed" in error) == (1, True)
    assert not is_running(int(other))
