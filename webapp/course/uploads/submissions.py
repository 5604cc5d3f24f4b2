"""Reads each student's file from a path, within limits."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from webapp.course.uploads.bundles import Allowance, BundleError, in_path, is_bundle, read_start
from webapp.course.uploads.decoding import decode
from webapp.course.uploads.readable import UnreadableError
from webapp.course.uploads.roster import roster

MAX_SOURCE_KB, MAX_STUDENTS, MAX_ENTRIES, MAX_PACKED_MB = 256, 2000, 200_000, 64


class Submission(NamedTuple):
    name: str
    source: str = ""
    problem: str = ""  # Why there is no source.
    data: bytes = b""  # As it was saved.


class Found(NamedTuple):
    submissions: list[Submission]
    others: list[str]  # Files that were passed over, although they might be someone's.


def find(given: str, *, with_path: bool) -> Found:
    """If `with_path`, students' names begin with the folder or zip, to tell two classes apart."""
    path = Path(given)
    if not is_bundle(path):
        return Found([_read(given, partial(read_start, path))], [])
    try:
        students, others = roster([member.path for member in in_path(path, *_allowances())])
        if len(students) > MAX_STUDENTS:
            raise BundleError(f"There are more than {MAX_STUDENTS:,} submissions. Split it up.")
        submissions, wanted = [], {}
        for student, file, problem in students:
            name = f"{given.rstrip('/')}/{student}" if with_path and student else student or given
            if file:
                wanted[file] = name
            else:
                submissions.append(Submission(name, problem=problem))
        members = in_path(path, *_allowances())
        submissions += [_read(wanted[file], read) for file, read in members if file in wanted]
    except BundleError as error:
        return Found([Submission(given, problem=str(error))], [])
    return Found(sorted(submissions), others)


def _allowances() -> tuple[Allowance, Allowance]:
    return (
        Allowance(MAX_ENTRIES, f"There are more than {MAX_ENTRIES:,} files."),
        Allowance(MAX_PACKED_MB * 2**20, f"What is needed of the zip is over {MAX_PACKED_MB} MB."),
    )


def _read(name: str, read: Callable[[int], bytes]) -> Submission:
    try:
        data = read(MAX_SOURCE_KB * 1024 + 1)
    except UnreadableError as error:
        return Submission(name, problem=f"The file cannot be read: {error}")
    if len(data) > MAX_SOURCE_KB * 1024:
        return Submission(name, problem=f"The file is over {MAX_SOURCE_KB} KB.")
    source = re.sub(r"\r\n?", "\n", decode(data)[0])
    if "\0" in source or not source.strip():
        return Submission(name, problem="The file is empty, or is not text.")
    return Submission(name, source, data=data)
