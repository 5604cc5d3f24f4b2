"""Turns a game file's bytes into text."""

from codecs import BOM_UTF8

from bs4 import UnicodeDammit

ENCODING_NAMES = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-32": "UTF-32",
    "cp1252": "Windows-1252",
}


def decode(data: bytes) -> tuple[str, str]:
    """Returns the text, and the name of its encoding for the note on how the file was saved."""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    encoding = str(decoded.original_encoding).removesuffix("le").removesuffix("be")
    name = ENCODING_NAMES.get(encoding)
    if name is None or decoded.contains_replacement_characters:
        name = "an unknown encoding"
    elif name == "UTF-8" and data.startswith(BOM_UTF8):
        name = "UTF-8-SIG"
    return decoded.unicode_markup or "", name
