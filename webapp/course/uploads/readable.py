"""Refuses a file that is empty, binary or too large to be a game file."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE

from webapp.rules.messages import Message, together

MAX_BYTES = 64 * 1024
EMPTY_FILE = Message("This is empty. A game file has letters, sizes and a grid.")
CONTROL_BYTES = re.compile(rb"[\x00-\x08\x0e-\x19\x1b-\x1f\x7f]")
# After one of these byte-order marks, control bytes are parts of ordinary characters.
WIDE_BOMS = (BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE)
BINARY_SIGNATURES = {
    rb"%PDF-": Message("This seems to be a PDF: binary data, not text."),
    rb"(?s)PK\x03\x04.*word/": Message("This seems to be a Word file: binary data, not text."),
    rb"\xd0\xcf\x11\xe0": Message("This seems to be a Word or Excel file: binary data, not text."),
    rb"PK\x03\x04": Message(
        "This seems to be a zip, or a document that is packed like one: binary data, not text."
    ),
    rb"\x89PNG\r|\xff\xd8\xff|GIF8[79]a": Message(
        "This seems to be a picture: binary data, not text."
    ),
}
SAVE_AS_TEXT = Message(
    "Save the game as plain text, with a line of ships' letters, a line of their sizes, "
    "and a square grid with . for water."
)


def fault_in_bytes(data: bytes) -> str:
    """Returns why a file's bytes are not worth decoding, or an empty string."""
    kind = next((kind for start, kind in BINARY_SIGNATURES.items() if re.match(start, data)), None)
    if not kind and len(data) > MAX_BYTES:
        return Message("This is over 64 KB, far too large for a game file.")
    if kind or (CONTROL_BYTES.search(data) and not data.startswith(WIDE_BOMS)):
        return together(kind or Message("This is binary data, not text."), SAVE_AS_TEXT)
    return EMPTY_FILE if data in (b"", BOM_UTF8, *WIDE_BOMS) else ""


def fault_in_text(text: str) -> str:
    """Returns why decoded or pasted text is blank, binary or too large, or an empty string."""
    is_blank = not text.removeprefix("\ufeff").strip()
    return fault_in_bytes(text.encode(errors="replace")) or (EMPTY_FILE if is_blank else "")
