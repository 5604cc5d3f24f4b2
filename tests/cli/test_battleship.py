import csv
import io
import json
import socket
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.helpers.apps import seeded_app
from tests.helpers.servers import BATTLESHIP, ROOT, Client, running, serving
from tests.helpers.site import sql
from webapp.cli import main
from webapp.storage.sqlite.files import FILE_NAME


@pytest.fixture
def battleship(capsys, monkeypatch):
    monkeypatch.chdir(ROOT / "games")
    return lambda *words: (main.battleship([str(word) for word in words]), *capsys.readouterr())


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ("game1.txt game2.txt", 0),
        ("game1.txt bad-gap.txt", 1),
        ("nowhere bad-gap.txt", 2),
        ("../docs", 2),
    ],
)
def test_validate_gives_each_file_a_verdict_and_exits_with_the_worst(battleship, files, status):
    result, out, _ = battleship("validate", "--json", *files.split())
    assert (result, [each["file"] for each in json.loads(out)]) == (status, files.split())


def test_validate_reads_standard_input_and_strict_fails_what_needs_tidying(battleship, monkeypatch):
    for flags, expected in [
        ((), (0, "-:1:1: note: tidied capital letters throughout\n-: valid after tidying\n", "")),
        (("--strict",), (1, "-:1:1: needs tidying: capital letters throughout\n-: invalid\n", "")),
    ]:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"A\n1\nA")))
        assert battleship("validate", *flags, "-") == expected


def test_bench_prints_what_its_csv_holds_whatever_the_number_of_jobs(battleship, tmp_path):
    flags = ["bench", "--strategy", "hunt", "--games=6", "--rules=quick"]
    _, out, _ = battleship(
        *flags, "--jobs=2", "--csv", tmp_path / "a.csv", "--svg", tmp_path / "a.svg"
    )
    battleship(*flags, "--jobs=1", "--csv", tmp_path / "b.csv")
    text = (tmp_path / "a.csv").read_text()
    assert text == (tmp_path / "b.csv").read_text()
    shots = [int(row["shots"]) for row in csv.DictReader(text.splitlines())]
    density, hunt = sum(shots[:6]) / 6, sum(shots[6:]) / 6
    row = out.splitlines()[2].split()
    assert (row[3], row[7], row[8]) == (
        f"{hunt:.2f}",
        str(max(shots[6:])),
        f"{hunt - density:+.2f}",
    )
    assert "hunt" in list(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())


def test_what_stops_the_server_starting_is_one_clear_line(battleship, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setenv("BATTLESHIP_PORT", str(taken.getsockname()[1]))
        for flags, words in [
            (["--data-dir", tmp_path], "cannot listen on 127.0.0.1"),
            (["--port=0", "--data-dir", tmp_path / "file" / "data"], "cannot use the data folder"),
            (["--port=http"], "--port (BATTLESHIP_PORT) must be a whole number"),
            (["--costly-rate=often"], "must be a rate"),
        ]:
            status, _, error = battleship("serve", *flags)
            assert (status, error.count("\n"), words in error) == (2, 1, True)


@pytest.mark.parametrize("kind", ["serve"] if sys.platform == "win32" else ["serve", "gunicorn"])
def test_a_game_survives_a_kill_and_a_backup_taken_while_running_restores_it(
    battleship, tmp_path, kind
):
    live, restored = tmp_path / "live", tmp_path / "restored"
    restored.mkdir()
    with running(live, kind) as (_, port), Client(port) as player:
        player.start("admiral")
        for cell in ("A1", "A2", "A3"):
            player.open(player.post(cell=cell))
        assert battleship("backup", restored / FILE_NAME, "--data-dir", live)[0] == 0
        assert "already exists" in battleship("backup", restored / FILE_NAME, "--data-dir", live)[2]
        player.post(cell="A4")
    for folder, left in ((live, 96), (restored, 97)):
        with serving(seeded_app(folder)) as port, Client(port, player.cookie) as back:
            back.open(player.url)
            assert len(back.open_cells()) == left


@pytest.mark.parametrize("command", [["backup", "copy"], ["stats"]])
def test_a_missing_database_is_reported_and_not_created(battleship, tmp_path, command):
    status, _, error = battleship(*command, "--data-dir", tmp_path)
    assert (status, "no database" in error, list(Path(tmp_path).iterdir())) == (2, True, [])


def test_the_version_is_the_packages(capsys):
    assert main.battleship(["--version"]) == 0
    assert capsys.readouterr().out == f"battleship {version('battleship')}\n"


@pytest.mark.parametrize("words", ["", "nonsense", "stats --data", "bench --games=0"])
def test_a_usage_error_shows_the_usage_and_exits_with_2(battleship, words):
    status, out, error = battleship(*words.split())
    assert (status, out) == (2, "")
    assert error.startswith("usage: battleship")
    assert ": error: " in error.splitlines()[-1]


def test_validate_imports_neither_numpy_nor_flask():
    command = [sys.executable, "-X", "importtime", *BATTLESHIP[1:], "validate", "games/game1.txt"]
    imports = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    assert "webapp.rules" in imports
    assert "numpy" not in imports
    assert "flask" not in imports


def test_stats_counts_players_and_games(battleship, app, ann, bob, tmp_path):
    ann.start(), ann.start().fire("A1"), ann.start().fire("A1"), bob.start(mode="friend")
    bob.start(mode="solo").press("Yes, resign")
    bob.start(mode="hotseat")
    sql(app, "UPDATE games SET updated = updated - 86400 WHERE stage = 'playing'")
    sql(app, "UPDATE games SET record = '{' WHERE record LIKE '%hotseat%'")
    status, out, _ = battleship("stats", "--data-dir", tmp_path)
    size, *lines = (" ".join(line.split()) for line in out.splitlines())
    assert (status, size.endswith(" MB)"), size.endswith("(0.0 MB)")) == (0, True, False)
    assert lines == [
        "Players: 2",
        "Games today: 4 (begun or played in since midnight UTC)",
        "",
        "Games new playing over all",
        "computer 1 2 0 3",
        "solo 0 0 1 1",
        "hotseat 0 0 0 0",
        "friend 1 0 0 1",
        "stranger 0 0 0 0",
        "room 0 0 0 0",
        "damaged 1 0 0 1",
        "all 3 2 1 6",
    ]
