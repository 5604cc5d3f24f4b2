import csv
import json
import time

import pytest

from tests.helpers.boards import is_valid_file
from tests.helpers.servers import ROOT
from tests.helpers.students import LENIENT, OURS, changed, use_few_cases
from tests.helpers.zips import zipped
from webapp.cli import main
from webapp.course.marking.generator import FAULTS
from webapp.course.samples import FILE_FAULTS

FILE = "battleship_functions.py"
ACROSS_ONLY = changed("across == size or down == size", "across == size")


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main.battleship(words), *capsys.readouterr())


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_one_student_gets_a_list_with_the_failures_explained(run, tmp_path):
    (tmp_path / FILE).write_text(ACROSS_ONLY)
    status, out, _ = run("check", FILE)
    shown = (ROOT / "docs" / "checking.md").read_text("utf-8").split("```text\n")[1].split("```")[0]
    assert status == 1
    assert all(part in out for part in shown.split("...\n"))
    assert "_stands_alone" not in out


def test_a_class_gets_a_table_a_spreadsheet_and_feedback(run, tmp_path):
    students = {"=ann": OURS, "bo": ACROSS_ONLY, "Bo": "def (", "..\x1b": "import os"}
    contents = {f"{name}/{FILE}".lstrip("."): source for name, source in students.items()}
    (tmp_path / "c.zip").write_bytes(zipped(contents))
    status, out, _ = run("check", "c.zip", "--csv", "out.csv", "--feedback", "notes")
    assert (status, "\x1b" in out) == (1, False)
    assert "bo    . F . F F . . . . ." in out
    assert "1 of 4 are ok." in out
    rows = {row["name"]: row for row in rows_of(tmp_path / "out.csv")}
    assert [rows[name]["has_ship"] for name in ("'=ann", "bo", "Bo")] == ["pass", "fail", "error"]
    assert rows["Bo"]["note"].startswith("Line 1: Python cannot read the file")
    notes = {path.name: path.read_text() for path in (tmp_path / "notes").glob("*.txt")}
    assert sorted(notes) == ["Bo.txt", "ann.txt", "bo (2).txt", "student.txt"]
    assert "Fix has_ship first. This function calls it." in notes["bo (2).txt"]


def test_a_markers_comments_survive_and_the_command_says_where_the_feedback_is(run, tmp_path):
    (tmp_path / "ann.py").write_text("def (")
    run("check", "ann.py", "--feedback", ".")
    (tmp_path / "ann.txt").write_text("Well done")
    assert "is in ann (2).txt" in run("check", "ann.py", "--feedback", ".")[2]
    assert (tmp_path / "ann.txt").read_text() == "Well done"


@pytest.mark.parametrize("command", ["check", "validate"])
@pytest.mark.parametrize("case", ["edited", "not ours"])
def test_only_our_own_unchanged_csv_is_replaced(run, tmp_path, monkeypatch, command, case):
    for name in ("a.py", "b.py"):
        (tmp_path / name).write_text("def (")
    if case != "not ours":
        assert [run(command, name, "--csv", "out.csv")[0] for name in ("a.py", "b.py")] == [1, 1]
    (tmp_path / "out.csv").write_text("ann,10")
    before = (tmp_path / "out.csv").read_bytes()
    monkeypatch.setattr("webapp.course.marking.marker.mark_all", None)  # It must not be called.
    status, out, error = run(command, "a.py", "--csv", "out.csv")
    assert (status, out, "will not overwrite out.csv" in error) == (2, "", True)
    assert (tmp_path / "out.csv").read_bytes() == before


def test_json_has_an_object_for_each_submission_and_the_status_is_the_worst(
    run, tmp_path, monkeypatch
):
    use_few_cases(monkeypatch)
    (tmp_path / "a.py").write_text(LENIENT)
    (tmp_path / "b.py").write_text("import os\n" + LENIENT)
    assert run("check", "a.py")[0] == 0
    status, out, _ = run("check", "--json", "b.py", "nowhere.py")
    untidy, absent = json.loads(out)
    assert status == 2
    assert [*untidy] == [
        "name",
        "ok",
        "functions",
        "failures",
        "rules",
        "id",
        "note",
        "mark",
        "total",
    ]
    assert (untidy["ok"], untidy["rules"][0]["line"], untidy["failures"]) == (False, 1, [])
    assert (absent["name"], set(absent["functions"].values())) == ("nowhere.py", {"missing"})


def test_ctrl_c_ends_the_marking_without_waiting_for_the_whole_class(run, tmp_path, monkeypatch):
    begun = []

    def interrupted(submission, **_):
        begun.append(submission)
        time.sleep(0.01)
        raise KeyboardInterrupt

    monkeypatch.setattr("webapp.course.marking.marker.mark", interrupted)
    (tmp_path / "c.zip").write_bytes(zipped({f"{n}/{FILE}": "A = 1" for n in range(500)}))
    assert run("check", "c.zip", "--jobs=1")[0] == 130
    assert len(begun) < 500


@pytest.mark.parametrize("seed", range(10))
def test_samples_have_each_kind_of_fault_and_true_answers(run, tmp_path, seed):
    assert run("samples", "new/files", f"--seed={seed}")[0] == 0
    folder = tmp_path / "new" / "files"
    answers = rows_of(folder / "answers.csv")
    assert [row["file"] for row in answers] == sorted(path.name for path in folder.glob("*.txt"))
    verdicts = [row["verdict"] for row in answers]
    assert verdicts.count("invalid") == len(FAULTS) + len(FILE_FAULTS) < len(verdicts)
    assert sorted(verdicts) != verdicts != sorted(verdicts, reverse=True)
    for row in answers:
        assert is_valid_file((folder / row["file"]).read_text()) == (row["verdict"] == "valid")
        assert row["reason"]


def test_a_seed_repeats_the_samples_and_nothing_is_overwritten(run, tmp_path):
    for folder, seed in (("a", "1"), ("b", "1"), ("c", "2")):
        run("samples", folder, "--seed", seed)
    a, b, c = ((tmp_path / folder / "answers.csv").read_text() for folder in "abc")
    assert a == b != c
    (tmp_path / "d").mkdir()
    (tmp_path / "d" / "answers.csv").write_text("mine")
    status, _, error = run("samples", "d")
    assert (status, "nothing was written" in error) == (2, True)
    assert [path.read_text() for path in (tmp_path / "d").iterdir()] == ["mine"]
