"""Builds zip files in memory."""

import io
from zipfile import ZIP_DEFLATED, ZipFile


def zipped(contents, compression=ZIP_DEFLATED):
    data = io.BytesIO()
    with ZipFile(data, "w", compression) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return data.getvalue()


def with_flags(data, flags):
    """Overwrites the first member's flags, to make zips that `zipfile` cannot write."""
    data = bytearray(data)
    for mark, offset in ((b"PK\3\4", 6), (b"PK\1\2", 8)):
        start = data.index(mark) + offset
        data[start : start + 2] = flags.to_bytes(2, "little")
    return bytes(data)
