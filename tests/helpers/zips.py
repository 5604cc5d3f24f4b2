"""Builds zip files in memory."""

import io
import struct
import zlib
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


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


def unicode_path(stored, name, *, made_for=None):
    """A member whose true name is in the Unicode Path extra field, as Windows archivers write."""
    field = struct.pack("<BL", 1, zlib.crc32((made_for or stored).encode())) + name.encode()
    member = ZipInfo(stored)
    member.extra = (
        struct.pack("<HHH", 0xCAFE, 2, 0) + struct.pack("<HH", 0x7075, len(field)) + field
    )
    return member
