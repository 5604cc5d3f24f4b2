"""Every student has exactly one row. The exports here are imitations, with invented names."""

import re
import unicodedata
from random import Random

import pytest
import yaml

from tests.helpers.zips import with_flags, zipped
from webapp.course.uploads.archives import Quota
from webapp.course.uploads.batch import Batch
from webapp.course.uploads.gradescope import submitters
from webapp.course.uploads.naming import parse
from webapp.course.uploads.submissions import find_submissions

FILE, TIME = "battleship_functions.py", "attempt_2026-01-05-10-00-00"
METADATA = "submission_metadata.yml"


@pytest.fixture
def check(tmp_path):
    def check_zip(contents):
        """Takes a dict, or a list of paths. Each file's text is then its path."""
        contents = contents if isinstance(contents, dict) else {path: path for path in contents}
        (tmp_path / "c.zip").write_bytes(zipped(contents))
        return find_submissions([str(tmp_path / "c.zip")])[0]

    return check_zip


def who(submissions):
    return [(each.name, each.system_id) for each in submissions]


@pytest.mark.parametrize(
    ("entry", "parts"),
    [
        ("núñezjosé_104_9004_a.py", ("núñezjosé", "104", "a.py")),
        (unicodedata.normalize("NFD", "núñez_104_9004_a.py"), ("núñez", "104", "a.py")),
        ("शर्माअनु_LATE_104_9004_a.py", ("शर्माअनु", "104", "a.py")),
        ("de_la_cruz2_104_9004_2026_a.py", ("de_la_cruz2", "104", "2026_a.py")),
        ("team_2_104_9004_a.py", ("team_2", "104", "a.py")),
        ("ann_104_text.html", ("ann", "104", "text.html")),
        ("ann_LATE_104_link.html", ("ann", "104", "link.html")),
        ("anon_x7Kp2_9004_a.py", ("anon_x7Kp2", "anon_x7Kp2", "a.py")),
        ("LATE_anon_x7Kp2_9004_a.py", ("anon_x7Kp2", "anon_x7Kp2", "a.py")),
        ("Ann O'Lee_7_assignsubmission_file", ("Ann O'Lee", "7", "")),
        ("Ann Lee_7_assignsubmission_file_a_1_2_b.py", ("Ann Lee", "7", "a_1_2_b.py")),
        ("Default group_assignsubmission_onlinetext", ("Default group", "", "")),
        ("1-2 - Ann Lee-Ng - Jan 5, 2026 926 PM - a - b.py", ("Ann Lee-Ng", "1-2", "a - b.py")),
        ("1-2 - Ann - Lee - 2026-01-05 0926", ("Ann - Lee", "1-2", "")),
    ],
)
def test_a_name_is_split_by_its_systems_rule(entry, parts):
    assert parse(entry)[1:] == parts


@pytest.mark.parametrize("title", ["A2", "Lab_2", "battleship"])
@pytest.mark.parametrize("other", ["mary_smith", "john_doe"])
def test_blackboard_usernames_keep_their_underscores(check, title, other):
    paths = [f"{title}_john_smith_{TIME}_{FILE}", f"{title}_{other}_{TIME}_a2.py"]
    rows = {each.name: each for each in check(paths)}
    assert rows.keys() == {"john_smith", other}
    assert (rows["john_smith"].source, "misnamed" in rows[other].problem) == (paths[0], True)


def test_two_brightspace_ids_with_one_name_are_two_rows_with_a_note(check):
    rows = check([f"1-9 - Ann - Jan 5, 2026/{FILE}", "2-9 - Ann - Jan 5, 2026/a2.py"])
    assert who(rows) == [("Ann", "1-9"), ("Ann", "2-9")]
    assert [(bool(row.source), "same name" in row.note) for row in rows] == [
        (True, True),
        (False, True),
    ]


def test_one_canvas_students_files_are_one_row(check):
    paths = [f"núñezjosé_104_9004_{FILE}", "núñezjosé_104_9005_play_battleship.py"]
    assert check(paths) == [("núñezjosé", paths[0], "", "104", "", True)]


def test_a_misnamed_file_beside_the_right_one_is_noted(check):
    (row,) = check([f"ann_104_9004_{FILE}", "ann_104_9005_final.py"])
    assert row.note == "Also sent, and not checked: ann_104_9005_final.py."


@pytest.mark.parametrize(
    "mark",
    [
        *(" (1)-1", "-1-1", " - Copy", " - Copy (2)-3", " copy 2", "(1) (2)", " - Kopie"),
        "-3f2b8c1e-9d4a-4e6f-8a7b-0c1d2e3f4a5b",
    ],
)
@pytest.mark.parametrize("start", ["ann_104_9004_", "ann/"])
def test_a_copy_of_the_file_is_not_misnamed(check, start, mark):
    path = f"{start}battleship_functions{mark}.py"
    assert check([path, f"bo/{FILE}"])[0].source == path


def test_an_export_of_one_student_keeps_the_name_and_id(check):
    assert who(check([f"top/Ann Lee_7_assignsubmission_file/src/{FILE}"])) == [("Ann Lee", "7")]


def test_folders_that_look_like_canvas_names_are_not_merged(check):
    rows = check([f"csc_2026_1_fall/lab_1_2_{name}/{FILE}" for name in ("ann", "bo")])
    assert who(rows) == [("lab_1_2_ann", ""), ("lab_1_2_bo", "")]


def test_the_students_of_several_sections_are_not_merged(check):
    paths = [f"mon/ann/{FILE}", "mon/bo/a2.py", f"tue/ann/{FILE}", "tue/cy/__pycache__/a.pyc"]
    assert [row.name for row in check(paths)] == ["mon/ann", "mon/bo", "tue/ann", "tue/cy"]
    assert "different students" in check([*paths[:2], f"di/{FILE}"])[1].note
    paths = [f"mon/ann_1_5_{FILE}", "mon/bo_2_6_a.py", f"tue/Cy_3_assignsubmission_file/{FILE}"]
    assert who(check(paths)) == [("Cy", "3"), ("ann", "1"), ("bo", "2")]


def test_the_files_of_an_unpacked_export_can_be_given_one_by_one(tmp_path):
    paths = [tmp_path / name for name in (f"ann_1_5_{FILE}", "ann_1_6_a.pdf", "bo_2_7_a.py")]
    for path in paths:
        path.write_text("A = 1")
    assert who(find_submissions(list(map(str, paths)))[0]) == [("ann", "1"), ("bo", "2")]


def test_a_bad_member_costs_one_submission(tmp_path):
    data = zipped({f"ann/{FILE}": "A = 1", f"bo/{FILE}": "B = 1"})
    (tmp_path / "c.zip").write_bytes(with_flags(data, 1))
    ann, bo = find_submissions([str(tmp_path / "c.zip")])[0]
    assert ("encrypted" in ann.problem, bo.source) == (True, "B = 1")


def test_gradescopes_metadata_names_every_member_of_a_group(check):
    metadata = """---
submission_1:
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: &1 2026-01-05 10:00:00.000000000 Z
    time: *1
  :history:
  - :submitters: &2
    - :name: No
    - :name: !binary Wm/Dqw==
  :submitters: *2
submission_2:
  :submitters:
  - :email: cy@example.org
"""
    files = {f"e/submission_{n}/{FILE}": f"A = {n}" for n in (1, 3)}
    rows = check(files | {f"e/{METADATA}": metadata})
    assert [(row.name, row.system_id, row.source, row.note[:12]) for row in rows] == [
        ("No", "submission_1", "A = 1", "2 students s"),
        ("Zoë", "submission_1", "A = 1", "2 students s"),
        ("cy@example.org", "submission_2", "", ""),
        ("submission_3", "submission_3", "A = 3", "The name cou"),
    ]


ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(99))


@pytest.mark.parametrize(
    "metadata",
    [
        *("", "a: [", b"\xff\0", "- a", "[" * 100_000, "&a [*a]", "? [a]\n: b", "a: !binary a"),
        ALIASES + "submission_1: {submitters: [{name: *a99}]}",
        "submission_1: {submitters: !!python/name:os.getcwd ''}",
    ],
    ids=range(10),
)
def test_bad_metadata_costs_only_the_names(check, metadata):
    (row,) = check({f"submission_1/{FILE}": "A = 1", METADATA: metadata})
    assert (row.name, row.source, METADATA in row.note) == ("submission_1", "A = 1", True)


def test_metadata_is_read_only_within_its_quota():
    data = b"s: {submitters: [{name: Ann}]}"
    assert [submitters(data, Quota(size, "")) for size in (1000, 100)] == [{"s": ["Ann"]}, {}]


NAMES = ["Ann Lee", "Ann Lee", "José Núñez", "Pat O'Neil", "john_smith", "mary_smith", "李 明"]
NAMES += ["Łukasz Żak", "Mary-Ann St. John", "Test Student", "Battleship Fan"]
# What a student sent, and whether the first file is the right one, for `check` and `validate`.
UPLOADS = [
    ([FILE], ["game.txt"], True),
    (["battleship_functions (1)-1.py"], ["game-1"], True),
    ([FILE, "play_battleship.py", "notes.pdf"], ["game.txt", "a_1_2_b.pdf"], True),
    (["a2.py"], ["game.rtf"], False),
    (["essay.pdf", "a2.zip"], ["game.txt.docx", "a2.zip"], False),
    ([], [], False),
]
SYSTEMS = ["Canvas", "Moodle", "flat Moodle", "Blackboard", "Brightspace", "flat Brightspace"]
SYSTEMS += ["Gradescope", "folders"]


def exported(system, name, number, files, rng):
    """Returns the name and id to expect, the path of each file, and what the system adds."""
    if system == "Canvas":
        name = re.sub(r"\W", "", name.lower())
        start = f"{name}{rng.choice(['', '_LATE'])}_{number}"
        paths = [f"{start}_{number}{at}_{file}" for at, file in enumerate(files)]
        return (name, str(number)), paths, {} if files else {f"{start}_text.html": "Hi"}
    if system == "Blackboard":
        user = re.sub(r"\W", "_", f"{number}.{name.lower()}")
        start = f"Lab_2_{user}_{TIME}"
        receipt = {f"{start}.txt": f"Name: {name} ({user})\nAssignment: Lab_2\n"}
        return (name, user), [f"{start}_{file}" for file in files], receipt
    if "Moodle" in system:
        name = name.replace("_", " ")
        start, row = f"{name}_{number}_assignsubmission_file", (name, str(number))
    elif "Brightspace" in system:
        start, row = f"{number}-77 - {name} - Jan 5, 2026 926 PM", (name, f"{number}-77")
    elif system == "Gradescope":
        start, row = f"submission_{number}", (name, f"submission_{number}")
    else:
        start, row = f"{name} {number}", (f"{name} {number}", "")
    joint = {"flat Moodle": "_", "flat Brightspace": " - "}.get(system, "/")
    return row, [start + joint + file for file in files], {} if files else {f"{start}/": ""}


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("command", ["check", "validate"])
def test_every_student_has_exactly_one_row_with_their_own_file(tmp_path, command, system, seed):
    rng, contents, expected = Random(seed), {}, []
    for number in rng.sample(range(100, 10_000), rng.randint(2, 25)):
        code, games, is_right = rng.choice(UPLOADS)
        files = code if command == "check" else games
        row, paths, added = exported(system, rng.choice(NAMES), number, files, rng)
        contents |= {path: f"# {path}" for path in paths} | added
        expected.append((*row, f"# {paths[0]}" if is_right else ""))
    if system == "Gradescope":
        entries = {key: {":submitters": [{":name": name}]} for name, key, _ in expected}
        contents[METADATA] = yaml.safe_dump(entries)
    top, path = rng.choice(["", "export/"]), tmp_path / "c.zip"
    path.write_bytes(zipped({top + name: text for name, text in contents.items()}))
    if command == "check":
        rows = [(s.name, s.system_id, s.source) for s in find_submissions([str(path)])[0]]
    else:
        batch = Batch()
        batch.add_path(str(path))
        rows = [(file.student, file.system_id, file.text) for file in batch.files]
    assert sorted(rows) == sorted(expected)
