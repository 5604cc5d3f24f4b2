import io

import pytest

from webapp.course.uploads.batch import read_game_file

GAME = "Zoë\u2019s game\na\n1\na\n"
BOM = "\ufeff"


def read(data):
    return read_game_file("game.txt", io.BytesIO(data).read)


@pytest.mark.parametrize(
    ("start", "encoding", "name"),
    [
        ("", "utf-8", "UTF-8"),
        (BOM, "utf-8", "UTF-8-SIG"),
        (BOM, "utf-16-le", "UTF-16LE"),
        (BOM, "utf-16-be", "UTF-16BE"),
        (BOM, "utf-32-le", "UTF-32LE"),
        ("", "cp1252", "CP1252"),
    ],
)
def test_a_game_file_is_read_and_its_encoding_is_named(start, encoding, name):
    file = read((start + GAME).encode(encoding))
    assert (file.text, file.saved_as) == (GAME, name)


def test_bytes_that_no_encoding_reads_are_not_called_utf8():
    assert read(b"\x81\na\n1\na\n").saved_as == "an unknown encoding"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (BOM.encode(), "empty"),
        (BOM.encode("utf-16-le"), "empty"),
        (b"%PDF-1.7\n\x81", "a PDF"),
        (b"PK\3\4\x81word/", "a Word file"),
        (b"\x89PNG\r\n\x1a\n\x81", "a picture"),
        (b"\0\1\x81", "binary data"),
        (GAME.encode("utf-16-be"), "binary data"),
    ],
)
def test_an_empty_or_binary_file_is_refused_and_nothing_is_logged(data, words, caplog):
    assert words in read(data).error
    assert caplog.records == []
