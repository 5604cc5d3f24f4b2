"""Uploaded game files. The site does not store them: the page carries them in a signed field."""

from collections.abc import Sequence
from typing import Any

from flask import current_app
from itsdangerous import BadData, URLSafeSerializer
from werkzeug.datastructures import FileStorage

from webapp.course.uploads.archives import ArchiveError, Member, is_zip, zip_members
from webapp.course.uploads.batch import Batch, GameFile, Limits, read_game_file
from webapp.course.uploads.naming import parse
from webapp.rules.messages import Message, Plural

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
    files = [list(map(_packed, file)) for file in batch.files]
    return _serializer().dumps([files, batch.others]) if files else ""


def unpack(packed: str) -> Batch:
    try:
        files, others = _serializer().loads(packed) if packed else ([], 0)
    except BadData:
        unreadable = Message("The earlier results cannot be read. Upload them again.")
        raise ArchiveError(unreadable) from None
    return Batch([GameFile(*map(_unpacked, file)) for file in files], others)


def _packed(value: Any) -> Any:
    """JSON would keep only the English text of a message."""
    if isinstance(value, Message):
        return {"": value.templates} | {name: _packed(v) for name, v in value.values.items()}
    return list(map(_packed, value)) if isinstance(value, list) else value


def _unpacked(value: Any) -> Any:
    if isinstance(value, dict):
        templates = value.pop("")
        kind = Plural if templates[1:] else Message
        return kind(*templates, **{name: _unpacked(v) for name, v in value.items()})
    return list(map(_unpacked, value)) if isinstance(value, list) else value
