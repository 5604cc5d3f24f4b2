import csv
import json
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from tests.helpers.students import LENIENT, changed, use_few_cases
from tests.helpers.zips import zipped
from webapp.cli.main import battleship

ACROSS_ONLY = changed("across == size or down == size", "across == size")
CLASS = {
    "leeann_104_9004_battleship_functions.py": LENIENT,
    "ngbo_105_9005_battleship_functions.py": ACROSS_ONLY,
    "roecy_106_9006_battleship_functions-1.py": ACROSS_ONLY + "\nraise ValueError('<i>\\0')",
    "woodi_107_9007_a2.py": LENIENT,
}


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Marks a zip of these files. Returns the file that the flag writes, or else the error."""
    use_few_cases(monkeypatch, 120)
    monkeypatch.chdir(tmp_path)

    def run(files, flag, *more):
        (tmp_path / "class.zip").write_bytes(zipped(files))
        battleship(["check", "class.zip", flag, "out", *more])
        out = tmp_path / "out"
        return (out.exists() and out.read_text("utf-8")) or capsys.readouterr().err

    return run


def test_canvas_gets_its_columns_its_own_ids_and_no_byte_order_mark(check, capsys):
    assert list(csv.reader(check(CLASS, "--canvas").splitlines())) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Battleship"],
        ["Points Possible", "", "", "", "", "10"],
        ["leeann", "104", "", "", "", "10"],
        ["ngbo", "105", "", "", "", "7"],
        ["roecy", "106", "", "", "", "7"],
        ["woodi", "107", "", "", "", "0"],
    ]
    assert "gives 0 for 1 submission that could not be checked" in capsys.readouterr().err


def test_another_systems_id_is_not_given_to_canvas(check):
    names = ("Ann Lee_104_assignsubmission_file", "=bo")
    rows = check({f"{name}/battleship_functions.py": "A = 1" for name in names}, "--canvas")
    assert [row[:4] for row in csv.reader(rows.splitlines()[2:])] == [
        ["'=bo", "", "", "'=bo"],
        ["Ann Lee", "", "", ""],
    ]


def test_gradescope_gets_one_students_marks_with_the_deductions(check, tmp_path):
    assert "takes one submission" in check(CLASS, "--gradescope")
    (tmp_path / "s.toml").write_text("deductions.imports = 0.5")
    files = {"battleship_functions.py": f"import math\n{ACROSS_ONLY}", "self_check.py": "pass"}
    results = json.loads(check(files, "--gradescope", "--scheme", "s.toml"))
    tests = {test["name"]: test for test in results["tests"]}
    assert (results["score"], sum(test["score"] for test in tests.values())) == (6.5, 7)
    assert (tests["has_ship"]["max_score"], tests["is_win"]["output"]) == (1, "")
    assert "expected: True" in tests["has_ship"]["output"]
    assert "Remove the import of math" in results["output"]


def test_junit_has_a_suite_for_each_student_and_true_counts(check):
    root = ElementTree.fromstring(check(CLASS, "--junit"))
    counts = [(suite.get("name"), suite.get("tests"), suite.get("failures")) for suite in root]
    assert counts[:3] == [
        ("leeann 104", "10", "0"),
        ("ngbo 105", "10", "3"),
        ("roecy 106", "11", "4"),
    ]
    assert root[1].find("properties/property[@name='mark']").get("value") == "7"
    assert "expected: True" in root[1].find("testcase[@name='has_ship']/failure").text


def test_junit_fails_a_rule_once_and_not_the_function_that_earned_its_mark(check):
    source = LENIENT + "\ndef is_win(sizes, hits):\n    return sizes == hits\n"
    root = ElementTree.fromstring(check({"ann/battleship_functions.py": source}, "--junit"))
    failed = [case.get("name") for case in root.iter("testcase") if len(case)]
    assert failed == ["the file and its style"]


def test_the_report_has_the_spread_the_pass_rates_the_grids_and_the_feedback(check):
    page = BeautifulSoup(check(CLASS, "--report"), "html.parser")
    assert [bar.b.text for bar in page.select("#spread li")] == ["1", *[""] * 6, "2", "", "", "1"]
    assert [row.text[-3:] for row in page.select("#pass-rates tr")[:2]] == ["75%", "25%"]
    (mistake,) = page.select("#mistakes article")
    assert [cell.text for cell in mistake.select("td")] == [*"a.a."]
    assert [link.text for link in mistake.select("a")] == ["ngbo", "roecy"]
    assert "ValueError: <i>" in page.select("details pre")[2].text
    assert page.select("script, [src], link") == []


def test_one_file_cannot_be_two_outputs(check):
    assert "named for two outputs" in check(CLASS, "--junit", "--report", "out")
