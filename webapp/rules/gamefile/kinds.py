"""Step 3: knows a file of another kind when it sees one."""

import re

from webapp.rules.errors import RuleError
from webapp.rules.gamefile.lines import Line, Remark
from webapp.rules.gamefile.parts import LETTERS_LINE, Parts

MAX_BYTES = 64 * 1024
FORMAT = "a line of ships' letters, a line of their sizes, and a square grid with . for water"
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f\x7f]")
# By how they begin.
BINARY_KINDS = {
    "a PDF": "%PDF-",
    "a Word file": r"(?s)PK\x03\x04.*word/",
    "a Word or Excel file": "\xd0\xcf\x11\xe0",
    "a zip, or a document that is packed like one": r"PK\x03\x04",
    "a picture": ".PNG\r|\xff\xd8\xff|GIF8[79]a",
}
TEXT_KINDS = {
    "a Python program": r"(?m)^(def \w+\(|class \w+[(:]|print\(|from [\w.]+ import |import \w+$)",
    "rich text (RTF), not plain text": r"\A\{\\rtf",
    "a web page": r"(?i)\A\s*<(!doctype|html)",
}
# A line of numbers above rows a, b and c may be the sizes, so it must not have letters above it.
LABELLED = re.compile(
    r"(?m)^(0.+\n1.+\n2.|1.+\n2.+\n3.|\d+\n0?12\d*\n)|(\A|\A.{9,}\n)0?12\d*\na.+\nb.+\nc."
)


class UnreadableError(RuleError):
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


def other_kind(text: str, lines: list[Line], parts: Parts) -> Remark | None:
    """The one problem of a file that is text, but not a game file."""
    kind = next((kind for kind, sign in TEXT_KINDS.items() if re.search(sign, text)), None)
    table = (re.sub(r"^[-+=|]*$|^[^\w.]+|\|", "", line.cells[:99]) for line in lines[:60])
    lettered = parts.letters and LETTERS_LINE.fullmatch(parts.letters.text)
    sized = parts.sizes and parts.sizes.cells.isdecimal()
    if not kind and LABELLED.search("\n".join(filter(None, table)).lower()):
        kind = "a grid with row or column labels"
    elif not (kind or lettered or sized or any(".." in row.text for row in parts.rows)):
        kind = "text of another kind"
    return Remark(1, 1, f"this seems to be {kind}; a game file is just {FORMAT}") if kind else None
