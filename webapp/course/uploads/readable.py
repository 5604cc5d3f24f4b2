"""Refuses a file that is empty, binary or too large to be a game file."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE

from webapp.rules.gamefile.kinds import FORMAT

MAX_BYTES = 64 * 1024
EMPTY_FILE = "This is empty. A game file has letters, sizes and a grid."
NOT_TEXT = "binary data, not text"
CONTROL_BYTES = re.compile(rb"[\x00-\x08\x0e-\x19\x1b-\x1f\x7f]")
# After one of these byte-order marks, control bytes are parts of ordinary characters.
WIDE_BOMS = (BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE)
BINARY_SIGNATURES = {
    "a PDF": rb"%PDF-",
    "a Word file": rb"(?s)PK\x03\x04.*word/",
    "a Word or Excel file": rb"\xd0\xcf\x11\xe0",
    "a zip, or a document that is packed like one": rb"PK\x03\x04",
    "a picture": rb"\x89PNG\r|\xff\xd8\xff|GIF8[79]a",
}


def fault_in_bytes(data: bytes) -> str:
    """Returns why a file's bytes are not worth decoding, or an empty string."""
    kind = next((kind for kind, start in BINARY_SIGNATURES.items() if re.match(start, data)), None)
    if not kind and len(data) > MAX_BYTES:
        return "This is over 64 KB, far too large for a game file."
    if kind or (CONTROL_BYTES.search(data) and not data.startswith(WIDE_BOMS)):
        what = f"This seems to be {kind}:" if kind else "This is"
        return f"{what} {NOT_TEXT}. Save the game as plain text, with {FORMAT}."
    return EMPTY_FILE if data in (b"", BOM_UTF8, *WIDE_BOMS) else ""


def fault_in_text(text: str) -> str:
    """Returns why decoded or pasted text is blank, binary or too large, or an empty string."""
    is_blank = not text.removeprefix("\ufeff").strip()
    return fault_in_bytes(text.encode(errors="replace")) or (EMPTY_FILE if is_blank else "")
