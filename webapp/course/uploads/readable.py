"""Whether a file is text to give a verdict on at all."""

import re

from webapp.rules.gamefile.kinds import FORMAT

MAX_BYTES = 64 * 1024
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f\x7f]")
# By how they begin.
BINARY_KINDS = {
    "a PDF": "%PDF-",
    "a Word file": r"(?s)PK\x03\x04.*word/",
    "a Word or Excel file": "\xd0\xcf\x11\xe0",
    "a zip, or a document that is packed like one": r"PK\x03\x04",
    "a picture": ".PNG\r|\xff\xd8\xff|GIF8[79]a",
}


class UnreadableError(Exception):
    """Input that is no text to give a verdict on: empty, binary or too large."""


def check_readable(text: str, size: int) -> None:
    """Raises UnreadableError. `text` may be just the start of a file of `size` bytes."""
    kind = next((kind for kind, start in BINARY_KINDS.items() if re.match(start, text)), None)
    if not kind and size > MAX_BYTES:
        raise UnreadableError("This is over 64 KB, far too large for a game file.")
    if kind or CONTROL_CHARACTERS.search(text):
        what = f"This seems to be {kind}: binary data" if kind else "This is binary data"
        raise UnreadableError(f"{what}, not text. Save the game as plain text, with {FORMAT}.")
    if not text.removeprefix("\ufeff").strip():
        raise UnreadableError("This is empty. A game file has letters, sizes and a grid.")
