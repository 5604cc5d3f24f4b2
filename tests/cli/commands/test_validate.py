import csv
import json
import os
import subprocess
import sys
from random import Random
from zipfile import ZIP_BZIP2, ZipInfo

import pytest

from tests.helpers.zips import unicode_path, with_flags, zipped
from webapp.cli import main
from webapp.course.uploads.batch import MAX_FILES

VALID, SHORT = "a\n2\naa\n..\n", "a\n2\na.\n..\n"
CLASS = {
    "Ann/game.txt": VALID,
    "Ann/.game.txt": SHORT,
    "Bo/late/GAME.TXT": SHORT,
    "Bo/essay.pdf": "%PDF-",
    "Bo/game.zip": "PK",
    "__MACOSX/Ann/game.txt": SHORT,
    ".git/notes.txt": SHORT,
}


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main.battleship(["validate", *words]), *capsys.readouterr())


@pytest.mark.parametrize("name", ["class", "class.zip"])
def test_a_folder_or_zip_gives_each_txt_file_its_path_and_counts_the_rest(run, tmp_path, name):
    (tmp_path / "class.zip").write_bytes(zipped(CLASS))
    for path, text in CLASS.items():
        (tmp_path / "class" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "class" / path).write_text(text)
    status, out, _ = run(name, "--csv", "out.csv")
    assert status == 1
    assert out.splitlines() == [
        f"{name}/Ann/game.txt: valid",
        f"{name}/Bo/late/GAME.TXT:3:1: ship a has 1 cell, but line 2 says 2",
        f"{name}/Bo/late/GAME.TXT: invalid",
        "1 of 2 are valid.",
        "2 other files were not judged: only .txt files and text files with no extension are.",
    ]
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    printed = json.loads(run(name, "--json")[1])
    assert [list(each) for each in printed] == [
        ["file", "verdict", "error", "problems", "notes", "student", "id", "student_note"]
    ] * 2
    assert [(row["file"], row["verdict"]) for row in rows] == [
        (each["file"], each["verdict"]) for each in printed
    ]


@pytest.mark.parametrize(
    ("data", "path"),
    [
        (zipped({"Zoë/a.txt": VALID}), "Zoë/a.txt"),
        (with_flags(zipped({"Zoë/a.txt": VALID}), 0), "Zoë/a.txt"),
        (zipped({"Zo_/a.txt": VALID}).replace(b"Zo_", "Zoë".encode("cp437")), "Zoë/a.txt"),
        (zipped({"Ann\\a.txt": VALID}), "Ann/a.txt"),
    ],
    ids=["standard", "Mac", "Windows", "PowerShell"],
)
def test_names_in_a_zip_are_read_as_each_system_writes_them(run, tmp_path, data, path):
    (tmp_path / "c.zip").write_bytes(data)
    assert run("c.zip") == (0, f"c.zip/{path}: valid\n", "")


@pytest.mark.parametrize(("made_for", "name"), [("L.txt", "Ł.txt"), ("renamed.txt", "L.txt")])
def test_a_name_in_a_unicode_path_field_is_read(run, tmp_path, made_for, name):
    """The name has a letter that cp437 lacks."""
    member = unicode_path("L.txt", "Ł.txt", made_for=made_for)
    (tmp_path / "c.zip").write_bytes(zipped({member: VALID}))
    assert run("c.zip") == (0, f"c.zip/{name}: valid\n", "")


def bzip2_member(name):
    member = ZipInfo(name)
    member.compress_type = ZIP_BZIP2
    return member


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (with_flags(zipped({"ann/a.txt": VALID, "bo/a.txt": VALID}), 1), "encrypted"),
        (zipped({bzip2_member("ann/a.txt"): VALID, "bo/a.txt": VALID}), "compression is unusual"),
        (zipped({ZipInfo("ann/a"): "old", "bo/a.txt": VALID}).replace(b"old", b"new"), "damaged"),
    ],
    ids=range(3),
)
def test_a_bad_member_costs_one_row(run, tmp_path, data, words):
    (tmp_path / "c.zip").write_bytes(data)
    ann, bo = json.loads(run("c.zip", "--json")[1])
    assert (ann["student"], words in ann["error"], bo["verdict"]) == ("ann", True, "valid")


def test_a_folder_that_cannot_be_listed_costs_one_row(run, tmp_path, monkeypatch):
    for name in ("ann", "bo"):
        (tmp_path / "c" / name).mkdir(parents=True)
        (tmp_path / "c" / name / "a.txt").write_text(VALID)

    def scandir(path, real=os.scandir):
        if str(path).endswith("ann"):
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", scandir)
        rows = json.loads(run("c", "--json")[1])
    assert [(row["student"], row["verdict"]) for row in rows] == [
        ("ann", "unreadable"),
        ("bo", "valid"),
    ]


def test_a_student_with_no_game_file_has_a_row_that_says_what_they_sent(run, tmp_path):
    sent = {"bo/game.txt": VALID, "bo/README": "Hi", "cy/game.rtf": "{", "di/game1": VALID}
    sent |= {"ed/": "", "flo/.game.txt": VALID, "gus/game": "\0\1"}
    (tmp_path / "c.zip").write_bytes(zipped(sent))
    status, out, _ = run("c.zip")
    none = "cannot be read: There is no game file"
    assert status == 2
    assert out.splitlines()[:-1] == [
        "c.zip/bo/game.txt: valid",
        f"c.zip/cy/game.rtf: {none} in plain text. The student sent cy/game.rtf.",
        "c.zip/di/game1: valid",
        f"c.zip/ed/: {none}. The student sent no file.",
        f"c.zip/flo/: {none}. The student sent no file.",
        f"c.zip/gus/game: {none} in plain text. The student sent gus/game.",
        "2 of 6 are valid.",
    ]


def test_in_a_class_with_no_folders_a_document_has_a_row(run, tmp_path):
    files = {"ann.txt": "a\n1\na\n", "ann.pdf": "", "cy.rtf": "", "cy.png": ""}
    (tmp_path / "c.zip").write_bytes(zipped(files))
    _, cy, total, others = run("c.zip")[1].splitlines()
    assert (cy.endswith("sent cy.rtf."), total) == (True, "1 of 2 are valid.")
    assert others.startswith("2 other files")


def test_blackboards_receipts_give_names_and_are_not_judged(run, tmp_path):
    john, mary = (f"A_2_{name}_attempt_2026-01-05-10-00-00" for name in ("j.smith", "m_smith"))
    sent = {f"{john}.txt": "Name: John Smith (j.smith)\r\n", f"{john}_game": VALID}
    sent |= {f"{mary}.txt": "Name: Mary Smith (m_smith)\r\n"}
    (tmp_path / "c.zip").write_bytes(zipped(sent))
    for name, text in sent.items():
        (tmp_path / name).write_text(text)
    for given in (["c.zip"], sent):
        first, second, count = run(*given)[1].splitlines()
        assert first.endswith("_game: valid\tJohn Smith\tj.smith")
        assert second.endswith("sent no file.\tMary Smith\tm_smith")
        assert count == "1 of 2 are valid."


def test_reading_one_game_file_does_not_need_pyyaml():
    code = "import sys, webapp.course.uploads.verdicts; sys.exit('yaml' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, timeout=60)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "damaged"),
        (zipped(CLASS)[:200], "damaged"),
        (zipped({f"{n}/": "" for n in range(MAX_FILES + 1)}), "more than 2,000 game"),
        (zipped({"a.pdf": ""}), "no .txt file"),
        (zipped({f"{n}.txt": "" for n in range(MAX_FILES + 1)}), "more than 2,000 game"),
    ],
    ids=range(5),
)
def test_a_zip_that_cannot_be_used_is_one_message_and_other_files_are_judged(
    run, tmp_path, data, words
):
    (tmp_path / "c.zip").write_bytes(data)
    (tmp_path / "a.txt").write_text(VALID)
    status, out, _ = run("--json", "c.zip", "a.txt")
    archive, plain = json.loads(out)
    assert (status, archive["file"], plain["verdict"]) == (2, "c.zip", "valid")
    assert words in archive["error"]


def test_damage_anywhere_in_a_zip_is_a_message_or_harmless(run, tmp_path):
    rng, whole = Random(0), zipped({"Zoë/a.txt": VALID, "b.txt": VALID * 9})
    for at in range(len(whole)):
        (tmp_path / "c.zip").write_bytes(whole[:at] + rng.randbytes(1) + whole[at + 1 :])
        out = run("c.zip")[1]
        # Damage to the list of contents can move every member, or hide one.
        in_a_member = at < whole.index(b"PK\1\2")
        assert ": valid\n" in out or ": invalid\n" in out if in_a_member else out


def test_a_class_of_500_is_within_the_limits_and_a_huge_file_is_one_row(run, tmp_path):
    contents = {f"{n}/game.txt": VALID for n in range(500)} | {"big.txt": "." * 10**7}
    (tmp_path / "c.zip").write_bytes(zipped(contents))
    status, out, _ = run("c.zip")
    assert (status, out.count("over 64 KB")) == (2, 1)
    assert out.endswith("500 of 501 are valid.\n")


@pytest.mark.parametrize("name", ["a.txt", "a.pdf"])
def test_csv_without_its_name_does_not_overwrite_a_submission(run, tmp_path, name):
    (tmp_path / name).write_text(VALID)
    status, _, error = run("--csv", name, "b.txt")
    assert (status, (tmp_path / name).read_text()) == (2, VALID)
    assert f"would overwrite {name}" in error
