"""Reads the files in an archive, which is a folder or a zip. Nothing is unpacked to disk."""

import io
import os
import struct
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from webapp.rules.messages import Message

ENCRYPTED, UTF8_NAME = 0x1, 0x800  # Flags of a zip's member.
UNICODE_PATH = 0x7075  # The extra field in which Windows archivers keep the true name.
# What `zipfile` raises for damage depends on where the damage is.
DAMAGE_ERRORS = (
    BadZipFile,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
    zlib.error,
)
DAMAGED = Message("This zip is damaged, or is not a zip. Download or pack it again.")


class ArchiveError(Exception):
    """A folder or zip cannot be used at all."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class LimitError(ArchiveError):
    """The input is over a limit. The message names the limit."""


@dataclass
class Quota:
    left: int
    message: str  # What the user is told when the quota is used up.

    def spend(self, amount: int = 1) -> None:
        self.left -= amount
        if self.left < 0:
            raise LimitError(self.message)


class Member(NamedTuple):
    path: str  # The separator is /, and a folder's path ends with /.
    read: Callable[[int], bytes]  # Takes a size limit. Raises OSError or LimitError.

    @property
    def stem(self) -> str:
        """The path without its extension."""
        return self.path.removesuffix(Path(self.path).suffix)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_hidden(name: str) -> bool:
    return name == "__MACOSX" or name.startswith(".")


def read_start(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def is_archive(path: Path) -> bool:
    return os.path.isdir(path) or is_zip(path.name)  # noqa: PTH112 (Path raises on a long name)


@contextmanager
def opened(path: Path, entries: Quota, packed: Quota) -> Iterator[Iterator[Member]]:
    """Opens a folder or zip, and gives its members. They can be read until the block ends."""
    try:
        if path.is_dir():
            yield _in_folder(path, entries)
        else:
            with path.open("rb") as file:
                yield zip_members(file, packed)
    except OSError as error:
        raise ArchiveError(f"{error.strerror}.") from None


def _in_folder(folder: Path, entries: Quota) -> Iterator[Member]:
    # By default os.walk skips a folder that it cannot list, and says nothing.
    errors: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=errors.append):
        entries.spend(len(folders) + len(files))
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        for names, end in ((folders, "/"), (sorted(files), "")):
            for path in (Path(parent, name) for name in names if not is_hidden(name)):
                yield Member(
                    path.relative_to(folder).as_posix() + end, partial(_read_regular_file, path)
                )
    for error in errors:
        if (path := Path(error.filename)) == folder:
            raise error
        name = f"{path.relative_to(folder).as_posix()}/(a folder that cannot be opened)"
        yield Member(name, partial(read_start, path))


def _read_regular_file(path: Path, size: int) -> bytes:
    if path.exists() and not path.is_file():  # Reading a pipe could block forever.
        raise OSError(None, Message("This is not an ordinary file"))
    return read_start(path, size)


class _CountingReader(io.RawIOBase):
    """Counts the bytes that `zipfile` reads, because it has no limit on a list of contents."""

    def __init__(self, file: IO[bytes], packed: Quota) -> None:
        self.file, self.packed = file, packed

    def seek(self, offset: int, whence: int = 0) -> int:
        return self.file.seek(offset, whence)

    def read(self, size: int = -1) -> bytes:
        data = self.file.read(min(size, self.packed.left + 1))
        self.packed.spend(len(data))
        return data


def zip_members(file: IO[bytes], packed: Quota) -> Iterator[Member]:
    try:
        archive = ZipFile(_CountingReader(file, packed))
    except DAMAGE_ERRORS:
        raise ArchiveError(DAMAGED) from None
    named = [(_path(info), info) for info in archive.infolist()]
    for path, info in sorted(named, key=lambda each: each[0]):
        parts = path.split("/")
        shown = list(takewhile(lambda part: not is_hidden(part), parts))
        # A hidden file still shows that its folder exists, and so keeps that student's row.
        if visible := path if shown == parts else "".join(f"{part}/" for part in shown):
            yield Member(visible, partial(_unpack, archive, info))


def _path(info: ZipInfo) -> str:
    """Returns a member's path. A Mac does not flag UTF-8, and PowerShell uses backslashes."""
    # `filename` would not do: Python 3.12 began to take it from the Unicode Path field.
    name = info.orig_filename
    stored = name.encode("utf-8" if info.flag_bits & UTF8_NAME else "cp437")
    with suppress(UnicodeError):  # The name is not UTF-8, so `zipfile` read it correctly.
        name = (_unicode_path(info.extra, stored) or stored).decode()
    return name.replace("\\", "/").removeprefix("./")


def _unicode_path(extra: bytes, stored: bytes) -> bytes:
    """Returns the name in the Unicode Path field, unless the member was renamed since."""
    start, at = struct.pack("<BL", 1, zlib.crc32(stored)), 0
    while at + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, at)
        at += 4 + size
        if kind == UNICODE_PATH and (field := extra[at - size : at]).startswith(start):
            return field.removeprefix(start)
    return b""


def _unpack(archive: ZipFile, info: ZipInfo, size: int) -> bytes:
    """Raises OSError as a file on disk does, so that a bad member costs only its own row."""
    if info.flag_bits & ENCRYPTED:
        raise OSError(None, Message("This file is encrypted. Pack it again without a password"))
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # Others ignore the size limit.
        raise OSError(
            None, Message("This file's compression is unusual. Pack it in an ordinary zip")
        )
    try:
        with archive.open(info) as member:
            return member.read(size)
    except DAMAGE_ERRORS:
        raise OSError(
            None, Message("This file is damaged in the zip. Download or pack it again")
        ) from None
