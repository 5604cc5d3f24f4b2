"""Turns a game file's bytes into text."""

from codecs import BOM_UTF8

from bs4 import UnicodeDammit

from webapp.rules.messages import Message


def decode(data: bytes) -> tuple[str, str]:
    """Returns the text, and the name of its encoding for the note on how the file was saved."""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    encoding = "utf-8-sig" if data.startswith(BOM_UTF8) else str(decoded.original_encoding)
    name = (
        Message("an unknown encoding")
        if decoded.contains_replacement_characters
        else encoding.upper()
    )
    return decoded.unicode_markup or "", name
