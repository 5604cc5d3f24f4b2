"""Uploaded game files. The site does not store them: the page carries them in a signed field."""

from collections.abc import Sequence

from flask import current_app
from itsdangerous import BadData, URLSafeSerializer
from werkzeug.datastructures import FileStorage

from webapp.course.uploads.archives import ArchiveError, Member, is_zip, zip_members
from webapp.course.uploads.batch import Batch, GameFile, Limits, read_game_file
from webapp.course.uploads.naming import parse

MAX_FILES, MAX_TEXT_KB, MAX_LINES = 200, 512, 20_000
MAX_NAME = 300


def receive(uploads: Sequence[FileStorage]) -> Batch:
    """Reads the uploaded files and zips. Raises LimitError if they pass a limit."""
    batch, limits = Batch(), Limits(MAX_FILES, MAX_TEXT_KB, MAX_LINES)
    # The files of an export that was unpacked first are sorted by student, as they are in its zip.
    exported = [upload for upload in uploads if parse(upload.filename or "")]
    if len(exported) > 1:
        members = [Member(upload.filename or "", upload.read) for upload in exported]
        batch.add_archive("", "", members, limits)
    for upload in uploads:
        if len(exported) > 1 and upload in exported:
            continue
        name = upload.filename or ""
        if is_zip(name):
            prefix = f"{name}/" if len(uploads) > 1 else ""
            batch.add_archive(name, prefix, zip_members(upload.stream, limits.packed), limits)
        else:
            batch.files.append(limits.admit(read_game_file(name, upload.read)))
    return Batch([_shortened(file) for file in batch.files], batch.others)


def _shortened(file: GameFile) -> GameFile:
    student, system_id = file.student[:MAX_NAME], file.system_id[:MAX_NAME]
    return file._replace(name=file.name[-MAX_NAME:], student=student, system_id=system_id)


def _serializer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="uploads")


def pack(batch: Batch) -> str:
    return _serializer().dumps([batch.files, batch.others]) if batch.files else ""


def unpack(packed: str) -> Batch:
    try:
        files, others = _serializer().loads(packed) if packed else ([], 0)
    except BadData:
        raise ArchiveError("The earlier results cannot be read. Upload them again.") from None
    return Batch([GameFile(*file) for file in files], others)
