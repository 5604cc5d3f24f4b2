import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.helpers.servers import ROOT
from webapp.bots.shooting.strategies import STRATEGIES
from webapp.cli import main

STAND_IN = Path(__file__).parent / "programs" / "stand_in.py"


@pytest.fixture
def player(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(command, *flags):
        status = main.battleplayer([*([f"--server-command={command}"] if command else []), *flags])
        out, error = capsys.readouterr()
        if Path("pid").exists() and Path("pid").read_text() and os.name == "posix":
            with pytest.raises(ProcessLookupError):
                os.kill(int(Path("pid").read_text()), 0)
        return status, out.splitlines(), error

    return run


def stand_in(quirk):
    return f"'{sys.executable}' -IS '{STAND_IN}' {quirk} --size=5,5 --cruiser=r --destroyer=r"


def test_the_exercises_command_works_from_any_folder_without_flask(script):
    command = "--server-command=battleserver.py --size=5,5 --carrier=1,1v"
    done = script("battleplayer", command, python=["-X", "importtime"])
    *exchanges, last = done.stdout.splitlines()
    assert all(re.fullmatch(r"bot: \d \d", line) for line in exchanges[::2])
    assert exchanges[-1] == "board: sunk carrier"
    assert last == f"board: you win in {len(exchanges) // 2} moves!"
    assert ("numpy" in done.stderr, "flask" in done.stderr) == (True, False)


def test_without_its_dependencies_it_says_how_to_install_them(script):
    done = script("battleplayer", python=["-S"])
    assert (done.returncode, "pip install" in done.stderr) == (2, True)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_wins_and_a_seed_repeats_the_run(player, strategy):
    first = player("", "--strategy", strategy, "--seed=3", "--size=7,8")
    assert first == player("", "--strategy", strategy, "--seed=3", "--size=7,8")
    assert (first[0], "".join(first[1]).count("sunk")) == (0, 5)


def test_it_never_uses_the_positions_in_the_flags(player):
    openings = {player(f"battleserver.py --carrier={n},{n},h", "--seed=1")[1][0] for n in (1, 3, 6)}
    assert len(openings) == 1


def test_it_plays_a_game_file(player):
    _, lines, _ = player(f"battleserver.py --file '{ROOT}/games/game3.txt' --names=sunk --show")
    assert {"board: sunk x", "board: sunk y", "board: sunk z"} <= set(lines)


def test_many_games_give_statistics(player):
    _, (line,), _ = player("", "--games=4", "--quiet", "--seed=1", "--strategy=hunt")
    mean, median, best, worst = map(float, re.findall(r": ([\d.]+)", line)[1:])
    assert 17 <= best <= min(mean, median) < worst <= 100


def test_a_file_that_exists_wins_over_our_server(player):
    shutil.copy(STAND_IN, "battleserver.py")
    assert "board: Missed." in player("battleserver.py wordy --size=5,5", "--strategy=sweep")[1]


@pytest.mark.parametrize(
    "quirk",
    [
        "no-prompt",
        "other-prompt",
        "chatter",
        "wordy",
        "bare-hit",
        "two-lines",
        "win-for-sunk",
        "late-win",
        "no-win-line",
        "larger-fleet",
        "smaller-fleet",
        "strange-fleet",
        "hit-again",
        "zero-based",
    ],
)
@pytest.mark.parametrize("strategy", ["admiral", "sweep"])
def test_it_wins_against_other_servers_with_the_true_count(player, monkeypatch, quirk, strategy):
    if quirk == "no-prompt":  # This server has no greeting to wait for.
        monkeypatch.setattr("webapp.exercise.robot.listener.START_SILENCE", 0)
    flags = ["--zero-based"] if quirk == "zero-based" else []
    status, lines, _ = player(stand_in(quirk), "--seed=2", f"--strategy={strategy}", *flags)
    moves = int(Path("moves").read_text())
    assert (status, lines[-1]) == (0, f"board: you win in {moves} moves!")
    assert sum(line.startswith("bot:") for line in lines) == moves


@pytest.mark.parametrize(
    ("quirk", "words"),
    [
        ("dies", "stopped before the game was won (exit status 1); it last said: out of torpedoes"),
        ("silent", "no answer within 0.05 seconds"),
        ("floods", "floods"),
        ("all-miss", "announced no win; if its board is not 5,5, give --size; if it counts from 0"),
        ("all-sunk", "contradicts itself"),
        ("refuses", "refused the shot"),
    ],
)
def test_a_broken_server_ends_the_run_with_one_clear_line(player, quirk, words):
    status, _, error = player(stand_in(quirk), *["--timeout=0.05"] * (quirk == "silent"))
    assert (status, error.count("\n")) == (1, 1)
    assert words in error


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("battleserver.py --size=500,500", "limit is 40,000 cells"),
        ("battleserver.py --carrier=9,9,h", "carrier runs off the board"),
        ("battleserver.py --size=4,4 --carrier=r", "does not fit"),
        ("nothing.py", "no such file"),
        ("./nothing ; touch made", "cannot start ./nothing"),
        ("battleserver.py --size=5", "in --server-command, argument --size: '5' is not a size"),
        ("battleserver.py 'oops", "cannot be read"),
    ],
)
def test_a_faulty_command_is_refused(player, command, words):
    status, _, error = player(command)
    assert (status > 0, words in error, Path("made").exists()) == (True, True, False)


@pytest.mark.parametrize(
    ("server", "flags", "advice"),
    [
        ("--zero-based", [], "6 1 (if it counts from 0, give --zero-based;"),
        ("", ["--zero-based"], "0,0 (if it counts from 1, leave out --zero-based;"),
    ],
)
def test_a_refused_shot_gives_the_likely_advice_first(player, server, flags, advice):
    command = f"battleserver.py --size=6,6 --destroyer=5,6,h {server}"
    assert advice in player(command, "--strategy=sweep", *flags)[2]


def test_both_can_count_from_zero_while_ships_are_still_placed_from_one(player):
    command = "battleserver.py --size=3,3 --destroyer=1,1,h --zero-based"
    assert player(command, "--strategy=sweep", "--zero-based")[1][:2] == [
        "bot: 0,0",
        "board: hit destroyer",
    ]
