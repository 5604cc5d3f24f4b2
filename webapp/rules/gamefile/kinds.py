"""Step 3: recognises text that is not a game file, such as a Python program."""

import re
from string import ascii_uppercase

from webapp.rules.gamefile.lines import Line, Remark, both
from webapp.rules.gamefile.parts import DRAWN, LETTERS_LINE, Parts
from webapp.rules.messages import Message

FORMAT = Message(
    "a game file is just a line of ships' letters, a line of their sizes, "
    "and a square grid with . for water"
)
PYTHON = r"(?m)^(def \w+\(|class \w+[(:]|print\(|from [\w.]+ import |import \w+$)"
TEXT_KINDS = {
    Message("this seems to be a Python program"): PYTHON,
    Message("this seems to be rich text (RTF), not plain text"): r"\A\{\\rtf",
    Message("this seems to be a web page"): r"(?i)\A\s*<(!doctype|html)",
}
# Matches row numbers in the first column, or a row of column numbers below the sizes.
NUMBERED = re.compile(r"(?m)^(0.+\n1.+\n2.|1.+\n2.+\n3.|\d+\n0?12\d*\n)")


def other_kind(text: str, lines: list[Line], parts: Parts) -> Remark | None:
    """Returns a problem that says what the text seems to be, or None if it may be a game file."""
    kind = next((kind for kind, sign in TEXT_KINDS.items() if re.search(sign, text)), None)
    letters = parts.letters.text if parts.letters else ""
    lettered = LETTERS_LINE.fullmatch(letters)
    sized = parts.sizes and parts.sizes.cells.isdecimal()
    if not kind and _is_labelled(lines[:60], letters):
        kind = Message("this seems to be a grid with row or column labels")
    elif not (kind or lettered or sized or any(DRAWN.fullmatch(row.text) for row in parts.rows)):
        kind = Message("this seems to be text of another kind")
    return Remark(1, 1, both(kind, FORMAT)) if kind else None


def _is_labelled(lines: list[Line], ships: str) -> bool:
    unruled = (re.sub(r"^[-+=|]*$|^[^\w.]+|\|", "", line.cells[:99]) for line in lines)
    table = [row for row in unruled if row]
    down = re.search(r"ABC[A-Z]*$", "".join(row[0] for row in table))
    across = [row for row in table if len(row) > 2 and ascii_uppercase.startswith(row)]
    labels = down[0] if down else "".join(across)
    return not set(labels) <= set(ships.upper()) or bool(NUMBERED.search("\n".join(table)))
