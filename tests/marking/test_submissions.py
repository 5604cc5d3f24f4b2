import pytest

from tests.support.zips import zipped
from webapp.marking.submissions import find

FILE = "battleship_functions.py"


@pytest.fixture(params=["folder", "zip"])
def found(request, tmp_path, monkeypatch):
    """Each file's text is its path, to show which was chosen."""
    monkeypatch.chdir(tmp_path)

    def find_among(*paths):
        for path in paths:
            (tmp_path / "c" / path).parent.mkdir(parents=True, exist_ok=True)
            place = tmp_path / "c" / path
            place.mkdir() if path.endswith("/") else place.write_text(path)
        (tmp_path / "c.zip").write_bytes(zipped({path: path for path in paths}))
        given = "c.zip" if request.param == "zip" else "c"
        submissions, others = find(given, with_path=False)
        results = {name.removesuffix(".zip"): text or why for name, text, why in submissions}
        return results, others

    return find_among


def test_a_students_own_folder_is_one_submission(found):
    assert found(FILE, "play.py", "games/a.txt") == ({"c": FILE}, [])


def test_a_class_has_a_folder_or_a_file_for_each_student(found):
    paths = [
        f"a2/ann/{FILE}",
        f"a2/bo/late/{FILE}",
        "a2/cy.py",
        "a2/di/battleship_functions (1).py",
    ]
    beside = ["a2/ann/play.py", "a2/marks.csv", "index.html", f"__MACOSX/a2/ann/{FILE}"]
    students, others = found(*paths, *beside, "a2/__pycache__/cy.pyc")
    assert students == dict(zip(["ann", "bo", "cy", "di"], paths, strict=True))
    assert sorted(others) == ["a2/marks.csv", "index.html"]


@pytest.mark.parametrize(
    ("paths", "words"),
    [
        (["bo/"], "is missing"),
        (["bo/essay.pdf"], "is missing. There is only bo/essay.pdf"),
        (["bo/battleship.py"], "misnamed: bo/battleship.py"),
        ([f"bo/{FILE}.txt"], "misnamed"),
        ([f"bo/{FILE}", f"bo/old/{FILE}"], "more than one"),
        ([f"bo/{FILE}", "bo/battleship_functions (1).py"], "more than one"),
        ([f"bo/{FILE}", "bo.py"], "more than one"),
        (["bo.py", "bo (1).py"], "more than one"),
    ],
)
def test_missing_misnamed_and_duplicate_submissions_are_listed(found, paths, words):
    students, _ = found(f"ann/{FILE}", *paths)
    assert list(students) == ["ann", "bo"]
    assert words in students["bo"]


def test_numbered_students_are_not_taken_for_copies(found):
    assert list(found("student-1.py", "student-2.py")[0]) == ["student-1", "student-2"]


def test_a_folder_with_no_submission_says_so(found):
    assert "is missing" in found("notes.txt")[0]["c"]


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"", "empty"), (b"PK\3\4\0\0\x81", "not text"), (b"#" * 300_000, "256 KB")],
    ids=range(3),
)
def test_a_file_that_is_no_program_is_listed(tmp_path, data, words):
    (tmp_path / FILE).write_bytes(data)
    assert words in find(str(tmp_path), with_path=False).submissions[0].problem


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_editors_save_it(tmp_path, encoding):
    (tmp_path / "a.py").write_bytes("# Zoë\r\nA = 1\r\n".encode(encoding))
    assert find(str(tmp_path / "a.py"), with_path=False).submissions[0].source == "# Zoë\nA = 1\n"
