import csv
import json
import struct
import sys
import zlib
from random import Random
from zipfile import ZIP_BZIP2, ZipInfo

import pytest

from tests.helpers.zips import with_flags, zipped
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
        "2 other files were not judged: only .txt files are.",
    ]
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    printed = json.loads(run(name, "--json")[1])
    assert [list(each) for each in printed] == [
        ["file", "verdict", "error", "problems", "notes"]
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


def test_a_name_in_a_unicode_path_field_is_read(run, tmp_path):
    """Python reads this extra field from 3.12 on. The name has a letter that cp437 lacks."""
    field = struct.pack("<BL", 1, zlib.crc32(b"L.txt")) + "Ł.txt".encode()
    member = ZipInfo("L.txt")
    member.extra = struct.pack("<HH", 0x7075, len(field)) + field
    (tmp_path / "c.zip").write_bytes(zipped({member: VALID}))
    name = "Ł.txt" if sys.version_info >= (3, 12) else "L.txt"
    assert run("c.zip") == (0, f"c.zip/{name}: valid\n", "")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "damaged"),
        (zipped(CLASS)[:200], "damaged"),
        (with_flags(zipped(CLASS), 1), "encrypted"),
        (zipped(CLASS, ZIP_BZIP2), "compression is unusual"),
        (zipped({"a.pdf": ""}), "no .txt file"),
        (zipped({f"{n}.txt": "" for n in range(MAX_FILES + 1)}), "more than 2,000 game"),
    ],
    ids=range(6),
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
        assert run("c.zip")[1].count("cannot be read") <= 1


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
