import pytest

from tests.helpers.zips import zipped
from webapp.course.uploads.submissions import find_submissions

FILE = "battleship_functions.py"
MOODLE = [("file", FILE), ("onlinetext", "onlinetext.html")]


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
        submissions, others = find_submissions([given])
        results = {s.name.removesuffix(".zip"): s.source or s.problem for s in submissions}
        return results, others

    return find_among


def test_a_students_own_folder_is_one_submission(found):
    assert found(FILE, "play.py", "games/a.txt") == ({"c": FILE}, ["play.py"])


@pytest.mark.parametrize(
    ("paths", "words"),
    [
        (["battleship_function.py", "play_battleship.py"], "misnamed: battleship_function.py."),
        ([FILE, f"old/{FILE}", "games/a.txt"], "more than one"),
    ],
)
def test_a_students_untidy_folder_is_not_taken_for_a_class(found, paths, words):
    assert words in found(*paths)[0]["c"]


@pytest.mark.parametrize(
    "paths",
    [["ann/a2.py", "bo/a2.py"], [f"ann_{FILE}", f"bo_{FILE}"], [f"ann/{FILE}", "bo/work.pdf"]],
)
def test_a_solution_beside_the_class_does_not_hide_it(found, paths):
    assert len(found(FILE, *paths)[0]) == 3


@pytest.mark.parametrize(
    ("pattern", "ann"),
    [
        ("{}_12_{}_{}", "ann"),
        ("A2_{}_attempt_2026-01-0{}-10-00-00_{}", "ann"),
        ("12-34 - {} - Jan {}, 2026 1000 AM/{}", "ann"),
    ],
    ids=["Canvas", "Blackboard", "Brightspace"],
)
def test_an_export_has_one_row_for_each_student(found, pattern, ann):
    uploads = [("ann", FILE), ("ann", "play_battleship.py"), ("bo", FILE), ("bo", FILE)]
    uploads += [("cy", "report.pdf")]
    paths = [pattern.format(name, n, file) for n, (name, file) in enumerate(uploads)]
    students, _ = found(*paths)
    _, bo, cy = students.values()
    assert (students[ann], "more than one" in bo, "missing" in cy) == (paths[0], True, True)


def test_moodles_folders_for_one_student_are_merged(found):
    paths = [f"Zoë Ng_1_assignsubmission_{kind}_/{name}" for kind, name in MOODLE]
    assert found(*paths, f"bo/{FILE}")[0]["Zoë Ng"] == paths[0]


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


def test_a_class_with_no_folders_loses_nobody(found):
    students, others = found("ann.py", "ann.pdf", "battleship_bo.py", "cy.docx", "marks.csv")
    assert (list(students), sorted(others)) == (
        ["ann", "battleship_bo", "cy"],
        ["ann.pdf", "marks.csv"],
    )
    assert "There is only cy.docx" in students["cy"]


def test_a_picture_beside_a_document_does_not_hide_its_student(found):
    assert list(found("ann.py", "cy.pdf", "cy.png")[0]) == ["ann", "cy"]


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
    assert words in find_submissions([str(tmp_path)])[0][0].problem


def read_source(tmp_path, data):
    (tmp_path / "a.py").write_bytes(data)
    (submission,), _ = find_submissions([str(tmp_path / "a.py")])
    return submission


@pytest.mark.parametrize(
    ("first_line", "encoding"),
    [("#", "utf-8"), ("#", "utf-8-sig"), ("# coding: cp1252", "cp1252")],
)
def test_source_is_decoded_as_python_decodes_it(tmp_path, first_line, encoding):
    data = f"{first_line}\r\n# Zoë\rA = 1\r\n".encode(encoding)
    assert read_source(tmp_path, data).source == f"{first_line}\n# Zoë\nA = 1\n"


@pytest.mark.parametrize(
    "data",
    [
        "# Zoë\n".encode("cp1252"),
        "\n\nAUTHOR = 'Zoë'\n".encode("cp1252"),
        "A = 1\n".encode("utf-16"),
        b"# coding: nonsense\n",
        b"# coding: hex\n",
    ],
)
def test_source_that_python_cannot_decode_is_refused_with_advice(tmp_path, data):
    assert "Save it as UTF-8" in read_source(tmp_path, data).problem


def test_an_earlier_feedback_folder_is_not_taken_for_a_student(tmp_path):
    (tmp_path / "ann.py").write_text("A = 1")
    (tmp_path / "notes").mkdir()
    submissions, _ = find_submissions([str(tmp_path)], tmp_path / "notes")
    assert [submission.name for submission in submissions] == ["ann"]
