"""The files in a folder or a zip, as learning systems export them. Nothing is unpacked to disk."""

import io
import os
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from webapp.course.uploads.decoding import decode
from webapp.course.uploads.readable import UnreadableError

ENCRYPTED, UTF8_NAME = 0x1, 0x800  # Flags of a zip's member.
# What `zipfile` raises for damage depends on where the damage is.
DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, OverflowError, ValueError, zlib.error)
DAMAGED = "This zip is damaged, or is not a zip. Download or pack it again."


class BundleError(Exception):
    """A folder or zip that cannot be used at all."""


class TooMuchError(BundleError):
    """A stated limit is passed."""


class Allowance:
    def __init__(self, most: int, refusal: str) -> None:
        self.left, self.refusal = most, refusal

    def spend(self, amount: int = 1) -> None:
        self.left -= amount
        if self.left < 0:
            raise TooMuchError(self.refusal)


class Member(NamedTuple):
    path: str  # With / between its parts, and at the end of a folder's.
    read: Callable[[int], bytes]  # At most so many bytes. Raises UnreadableError or BundleError.


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_hidden(name: str) -> bool:
    return name == "__MACOSX" or name.startswith(".")


def read_start(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise UnreadableError(f"{error.strerror}.") from None


def is_bundle(path: Path) -> bool:
    return os.path.isdir(path) or is_zip(path.name)  # noqa: PTH112 (Path's raises on a long name)


def in_path(path: Path, entries: Allowance, packed: Allowance) -> Iterator[Member]:
    """A member can be read only until the next is asked for."""
    try:
        if path.is_dir():
            yield from _in_folder(path, entries)
        else:
            with path.open("rb") as file:
                yield from in_zip(file, packed)
    except OSError as error:
        raise BundleError(f"{error.strerror}.") from None


def _in_folder(folder: Path, entries: Allowance) -> Iterator[Member]:
    """A folder that cannot be listed is an error, since a student would be left out in silence."""

    def fail(error: OSError) -> None:
        raise BundleError(f"{error.filename}: {error.strerror}.")

    for parent, folders, files in os.walk(folder, onerror=fail):
        entries.spend(len(folders) + len(files))
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        for names, end in ((folders, "/"), (sorted(files), "")):
            for path in (Path(parent, name) for name in names if not is_hidden(name)):
                yield Member(path.relative_to(folder).as_posix() + end, partial(_read_plain, path))


def _read_plain(path: Path, size: int) -> bytes:
    if path.exists() and not path.is_file():  # A pipe would wait for ever.
        raise UnreadableError("This is not an ordinary file.")
    return read_start(path, size)


class _Metered(io.RawIOBase):
    """`zipfile` parses a list of contents of any length, so what it reads is counted."""

    def __init__(self, file: IO[bytes], packed: Allowance) -> None:
        self.file, self.packed = file, packed

    def seek(self, offset: int, whence: int = 0) -> int:
        return self.file.seek(offset, whence)

    def read(self, size: int = -1) -> bytes:
        data = self.file.read(min(size, self.packed.left + 1))
        self.packed.spend(len(data))
        return data


def in_zip(file: IO[bytes], packed: Allowance) -> Iterator[Member]:
    try:
        archive = ZipFile(_Metered(file, packed))
    except DAMAGE:
        raise BundleError(DAMAGED) from None
    for path, info in sorted(
        ((_path(info), info) for info in archive.infolist()), key=itemgetter(0)
    ):
        if path and not any(map(is_hidden, path.split("/"))):
            yield Member(path, partial(_unpack, archive, info))


def _path(info: ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so, and PowerShell writes backslashes."""
    name = info.filename
    if not (name.isascii() or info.flag_bits & UTF8_NAME):
        name, _ = decode(name.encode("cp437"), otherwise="cp437")
    return name.replace("\\", "/").removeprefix("./")


def _unpack(archive: ZipFile, info: ZipInfo, size: int) -> bytes:
    if info.flag_bits & ENCRYPTED:
        raise BundleError("This zip is encrypted. Pack it again without a password.")
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # The others unpack without bound.
        raise BundleError("This zip's compression is unusual. Pack it as an ordinary zip.")
    try:
        with archive.open(info) as member:
            return member.read(size)
    except DAMAGE:
        raise BundleError(DAMAGED) from None
