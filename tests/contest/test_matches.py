import csv
from random import Random
from xml.etree import ElementTree

import pytest

from webapp.cli import main
from webapp.rules.drawing import format_file
from webapp.rules.ruleset import CLASSIC, QUICK
from webapp.rules.search.placing import random_layout


@pytest.fixture
def bench(capsys, monkeypatch, tmp_path):
    """Runs the bench. Returns the last strategy's shots, and the printed text."""
    monkeypatch.chdir(tmp_path)

    def run(flags):
        if main.battleship(["bench", "--jobs=1", "--csv=out.csv", *flags.split()]):
            return None, capsys.readouterr().err
        rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
        assert list(rows[0]) == ["hider", "strategy", "seed", "shots"]
        last = [int(row["shots"]) for row in rows if row["strategy"] == rows[-1]["strategy"]]
        return last, capsys.readouterr().out

    return run


def test_memory_lasts_for_a_match_and_the_error_counts_matches(bench, tmp_path):
    shots, out = bench("--games 6 --match 3 --repeat 6 --chart match --svg out.svg")
    assert [count < 20 for count in shots] == [False, True, True] * 2
    assert out.splitlines()[-1].split()[5] == "nan"  # One fleet, so nothing is independent.
    assert "each game of a match" in ElementTree.parse(tmp_path / "out.svg").getroot().get(
        "aria-label"
    )
    assert min(bench("--games 3 --repeat 3")[0]) > 20


def test_the_admiral_expects_people_only_if_told_to(bench):
    default, random, people = (
        bench(f"--games 3 {flag}")[0] for flag in ("", "--expect random", "--expect people")
    )
    assert default == random != people


def test_fleets_come_from_a_folder_in_the_order_of_their_names(bench, tmp_path):
    for name, text in (("b", "a\n1\n..\n.a"), ("a", "z\n1\nz.\n.."), ("c", "a\n1\n.a\n..")):
        (tmp_path / f"{name}.txt").write_text(text)
    assert bench("--fleets . --strategy sweep")[0] == [1, 4, 2]
    assert bench("--fleets . --strategy sweep --repeat 2 --games 7")[0] == [1, 1, 4, 4, 2, 2, 1]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--fleets nowhere", "must be a folder"),
        ("--fleets .", "another board or other ships"),
        ("--fleets . --hider rim", "leave out --hider"),
        ("--hider people --rules quick", "only the classic fleet"),
    ],
)
def test_fleets_that_cannot_be_played_are_refused(bench, tmp_path, flags, words):
    for name, rules in (("a", CLASSIC), ("b", QUICK)):
        (tmp_path / f"{name}.txt").write_text(format_file(rules, random_layout(rules, Random(0))))
    assert words in bench(flags)[1]
