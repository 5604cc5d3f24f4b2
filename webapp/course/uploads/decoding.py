"""From a file's bytes to its text."""

import json
import logging

from bs4 import UnicodeDammit

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns about every empty file.


def decode(data: bytes, otherwise: str = "cp1252") -> tuple[str, str]:
    """The text, and the name of its encoding.

    As user encodings, these come after a byte-order mark, which big-endian files need. Latin-1
    reads any bytes, so the library never asks a slow detector that happens to be installed.
    """
    likely = json.detect_encoding(data)
    found = UnicodeDammit(data, user_encodings=[likely, otherwise, "latin-1"])
    is_unicode = (found.original_encoding or "").startswith("utf")
    return found.unicode_markup or "", likely.upper() if is_unicode else "Windows-1252"
