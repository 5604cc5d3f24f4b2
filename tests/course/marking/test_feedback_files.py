import pytest

from webapp.course.marking.expectations import FUNCTIONS
from webapp.course.marking.feedback_files import write_feedback
from webapp.course.marking.marker import Failure, Marks
from webapp.course.marking.scheme import DEFAULT_SCHEME
from webapp.course.uploads.submissions import Submission
from webapp.support.own_files import RECORD

LONG = "courses/" + "introduction-to-programming/" * 6


def student(name, words="first", system_id=""):
    """Returns marks whose feedback ends with `words`."""
    submission = Submission(name, words, system_id=system_id)
    score = DEFAULT_SCHEME.score([], [], {})
    return Marks(submission, dict.fromkeys(FUNCTIONS, "error"), [Failure(None, words)], [], score)


def last_words(folder):
    return {path.name: path.read_text("utf-8").split()[-1] for path in folder.glob("*.txt")}


def test_a_rerun_replaces_our_own_unchanged_file(tmp_path):
    write_feedback(tmp_path, [student("ann")], ["a.zip"])
    assert write_feedback(tmp_path, [student("ann", "second")], ["./a.zip"]) == []
    assert write_feedback(tmp_path, [student("a.zip/ann", "third")], ["a.zip", "b.zip"]) == []
    assert last_words(tmp_path) == {"ann.txt": "third"}


@pytest.mark.parametrize("case", ["edited", "not ours", "another section", "damaged record"])
def test_other_work_survives_and_reruns_share_one_new_file(tmp_path, case):
    if case != "not ours":
        source = "b.zip" if case == "another section" else "a.zip"
        write_feedback(tmp_path, [student("ann", "kept" if case != "edited" else "old")], [source])
    if case in ("edited", "not ours"):
        (tmp_path / "ann.txt").write_text("kept")
    if case == "damaged record":
        (tmp_path / RECORD).write_text('{"ann.txt": 1}')
    for words in ("second", "third"):
        (notice,) = write_feedback(tmp_path, [student("ann", words)], ["a.zip"])
        assert str(tmp_path / "ann (2).txt") in notice
        assert last_words(tmp_path) == {"ann.txt": "kept", "ann (2).txt": words}


def test_two_sections_in_one_run_are_told_apart_by_name(tmp_path):
    students = [student("a.zip/ann", "one"), student("b/ann", "two"), student("b/bo", "three")]
    assert write_feedback(tmp_path, students, ["a.zip", "b"]) == []
    assert last_words(tmp_path) == {"ann (a).txt": "one", "ann (b).txt": "two", "bo.txt": "three"}


@pytest.mark.parametrize("other", ["ann", "Ann", "ann?"])
def test_two_students_with_one_name_never_swap_files(tmp_path, other):
    students = [student("ann", "one"), student(other, "two")]
    write_feedback(tmp_path, students, ["a.zip"])
    before = last_words(tmp_path)
    (tmp_path / "ann.txt").unlink()
    write_feedback(tmp_path, students[::-1], ["a.zip"])
    assert (last_words(tmp_path), sorted(before.values())) == (before, ["one", "two"])


@pytest.mark.parametrize(
    ("name", "system_id", "inputs", "file"),
    [
        ("Ann Lee", "501", ["a.zip"], "Ann Lee 501.txt"),
        (f"{LONG}a.zip/ann", "", [f"{LONG}a.zip", "b.zip"], "ann.txt"),
        (f"{LONG}ann", "", ["a.zip"], "ann.txt"),
        (f"{LONG}ann.py", "", None, "ann.txt"),
        (f"{LONG}ann/battleship_functions.py", "", None, "ann.txt"),
        ("Con", "", ["a.zip"], "Con_.txt"),
        ("nul.x", "", ["a.zip"], "nul_.x.txt"),
        ('a<b>:"c?. ', "../1", ["a.zip"], "a_b___c 1.txt"),
        ("प्रिया", "", ["a.zip"], "प्रिया.txt"),
        ("李" * 99, "7", ["a.zip"], "李" * 40 + " 7.txt"),
    ],
    ids=range(10),
)
def test_the_file_has_the_students_name(tmp_path, name, system_id, inputs, file):
    write_feedback(tmp_path, [student(name, system_id=system_id)], inputs or [name])
    assert list(last_words(tmp_path)) == [file]
