"""Uploaded game files. The site does not store them: the page carries them in a signed field."""

from collections.abc import Sequence

from flask import current_app
from itsdangerous import BadData, URLSafeSerializer
from werkzeug.datastructures import FileStorage

from webapp.course.uploads.archives import ArchiveError, is_zip, zip_members
from webapp.course.uploads.batch import Batch, GameFile, Limits, read_game_file

MAX_FILES, MAX_TEXT_KB, MAX_LINES = 200, 512, 20_000
MAX_NAME = 300


def receive(uploads: Sequence[FileStorage]) -> Batch:
    """Reads the uploaded files and zips. Raises LimitError if they pass a limit."""
    batch, limits = Batch(), Limits(MAX_FILES, MAX_TEXT_KB, MAX_LINES)
    for upload in uploads:
        name = upload.filename or ""
        if is_zip(name):
            prefix = f"{name}/" if len(uploads) > 1 else ""
            batch.add_archive(name, prefix, zip_members(upload.stream, limits.packed), limits)
        else:
            batch.files.append(limits.admit(read_game_file(name, upload.read)))
    return Batch([file._replace(name=file.name[-MAX_NAME:]) for file in batch.files], batch.others)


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
