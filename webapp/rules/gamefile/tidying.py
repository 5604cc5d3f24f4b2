"""Step 1: undoes what other programs do to a file's characters. Columns do not change."""

import re
import unicodedata

from webapp.rules.gamefile.lines import REMOVED, SEPARATORS, Line, Remark
from webapp.rules.messages import Message

SPACES = " \t" + REMOVED
UNUSUAL = re.compile(r"[^\w.]|[\uff01-\uff5e]")


def tidy(text: str, saved_as: str, notes: list[Remark]) -> list[Line]:
    """Returns the lines that are not blank, tidied. Each change is added to `notes`."""
    if text.startswith("\ufeff") or saved_as == "UTF-8-SIG":
        notes.append(Remark(1, 1, Message("a byte-order mark at the start")))
    elif saved_as != "UTF-8":
        notes.append(Remark(1, 1, Message("saved as {encoding}, not UTF-8", encoding=saved_as)))
    text = re.sub("\r\n?|[\u2028\u2029]", "\n", text.removeprefix("\ufeff")).removesuffix("\n")
    raws = dict(enumerate(_plain_characters(text, notes).split("\n"), 1))
    filled = {number: raw for number, raw in raws.items() if raw.strip(SPACES + ',;"')}
    if blank := raws.keys() - filled:
        notes.append(Remark(min(blank), 1, Message("blank lines")))
    quoting = all(raw.lstrip(SPACES).startswith(">") for raw in filled.values())
    lines = (Line(number, _unwrap(number, raw, quoting, notes)) for number, raw in filled.items())
    return [line for line in lines if line.cells]


def _plain_characters(text: str, notes: list[Remark]) -> str:
    table = {}
    for char in set(UNUSUAL.findall(text)) - set(SEPARATORS + "\n"):
        if char == "…":
            plain, message = char, Message("an ellipsis in place of three dots")
        elif char == "\x1a" or unicodedata.category(char) == "Cf":  # Ctrl-Z ends DOS files.
            plain, message = REMOVED, Message("invisible characters")
        elif char.isspace():
            plain, message = " ", Message("non-breaking or other unusual spaces")
        elif "\uff01" <= char <= "\uff5e":
            plain, message = unicodedata.normalize("NFKC", char), Message("full-width characters")
        else:
            continue
        at, table[ord(char)] = text.index(char), plain
        notes.append(Remark(text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at), message))
    return text.translate(table)


def _unwrap(number: int, raw: str, quoting: bool, notes: list[Remark]) -> str:
    """Removes quotes, outer spaces and `>` marks. A final comma stays: it may be a mistyped dot."""

    def erase(start: int, end: int, message: Message) -> str:
        if raw[start:end].strip(REMOVED):
            notes.append(Remark(number, start + 1, message))
        return raw[:start] + REMOVED * (end - start) + raw[end:]

    if '"' in raw and raw.count('"') % 2 == 0:
        notes.append(Remark(number, raw.index('"') + 1, Message("quotation marks around items")))
        raw = raw.replace('"', REMOVED)
    if raw[0] in SPACES:
        raw = erase(0, len(raw) - len(raw.lstrip(SPACES)), Message("indentation"))
    if raw[-1] in SPACES:
        raw = erase(len(raw.rstrip(SPACES)), len(raw), Message("spaces at the end of a line"))
    if quoting:
        raw = erase(
            0, len(raw) - len(raw.lstrip(SPACES + ">")), Message("> at the start of every line")
        )
    return raw
