"""From a file's bytes to its text."""

import codecs
import re

from webapp.rules.errors import RuleError

MAX_BYTES = 64 * 1024
BOM = "\ufeff"
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f\x7f]")


class UnreadableError(RuleError):
    """Input that is no text to give a verdict on: empty, binary or too large."""


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and the name of its encoding unless that is UTF-8."""
    _check_size(len(data))
    encoding = _wide_encoding(data)
    try:
        return data.decode(encoding or "UTF-8"), encoding
    except UnicodeDecodeError:
        if encoding:
            raise UnreadableError(f"This looks like {encoding} text, but it is damaged.") from None
    return data.decode("cp1252", errors="replace"), "Windows-1252"


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "UTF-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "UTF-16"
    # Without a mark, UTF-16 shows as a zero in most of every second byte.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4 and not min(even, odd):
        return "UTF-16-LE" if odd else "UTF-16-BE"
    return None


def check_is_text(text: str) -> None:
    _check_size(len(text.encode(errors="replace")))
    if CONTROL_CHARACTERS.search(text):
        raise UnreadableError("This is binary data, not text. Save the game as plain text.")
    if not text.removeprefix(BOM).strip():
        raise UnreadableError("This is empty. A game file has letters, sizes and a grid.")


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableError("This is over 64 KB, far too large for a game file.")
