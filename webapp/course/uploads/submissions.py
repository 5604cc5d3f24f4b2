"""Reads each student's Python source from a file, folder or zip."""

from collections.abc import Callable
from functools import partial
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from webapp.course.uploads.archives import ArchiveError, Quota, is_archive, opened, read_start
from webapp.course.uploads.roster import roster

MAX_SOURCE_KB, MAX_STUDENTS, MAX_ENTRIES, MAX_PACKED_MB = 256, 2000, 200_000, 64
NOT_UTF8 = "Python cannot read the file, because it is not text in UTF-8. Save it as UTF-8."


class Submission(NamedTuple):
    name: str
    source: str = ""
    problem: str = ""  # Why there is no source.
    system_id: str = ""  # The id that the learning system gave this student or submission.
    note: str = ""  # A doubt for the teacher, such as another student with the same name.


def find_submissions(
    paths: list[str], feedback_folder: Path | None = None
) -> tuple[list[Submission], list[str]]:
    """Returns the submissions, and the skipped files that might be a student's work."""
    submissions, skipped = [], []
    for path in paths:
        try:
            found, others = _find(path, with_path=len(paths) > 1)
        except ArchiveError as error:
            found, others = [Submission(path, problem=str(error))], []
        submissions += found
        skipped += others
    if feedback_folder:  # An earlier run may have left this folder among the students' folders.
        students = [
            each for each in submissions if each.source or each.name != feedback_folder.name
        ]
        submissions = students or submissions
    return submissions, skipped


def _find(given: str, *, with_path: bool) -> tuple[list[Submission], list[str]]:
    """If `with_path` is true, each name begins with `given`, to tell two classes apart."""
    path = Path(given)
    if not is_archive(path):
        return [_read(given, partial(read_start, path))], []
    entries = Quota(MAX_ENTRIES, f"There are more than {MAX_ENTRIES:,} files.")
    packed = Quota(MAX_PACKED_MB * 2**20, f"What is needed of the zip is over {MAX_PACKED_MB} MB.")
    with opened(path, entries, packed) as found:
        members = list(found)
        students, skipped = roster([member.path for member in members])
        if len(students) > MAX_STUDENTS:
            raise ArchiveError(f"There are more than {MAX_STUDENTS:,} submissions. Split it up.")
        submissions, readers = [], dict(members)
        for student, file, problem in students:
            name = f"{given.rstrip('/')}/{student}" if with_path and student else student or given
            submissions.append(
                _read(name, readers[file]) if file else Submission(name, "", problem)
            )
    return sorted(submissions), skipped


def _read(name: str, read: Callable[[int], bytes]) -> Submission:
    try:
        data = read(MAX_SOURCE_KB * 1024 + 1)
        if len(data) > MAX_SOURCE_KB * 1024:
            return Submission(name, problem=f"The file is over {MAX_SOURCE_KB} KB.")
        source = decode_source(data)
    except OSError as error:
        return Submission(name, problem=f"The file cannot be read: {error.strerror}.")
    except (SyntaxError, UnicodeError, LookupError):
        return Submission(name, problem=NOT_UTF8)
    if "\0" in source or not source.strip():
        return Submission(name, problem="The file is empty, or is not text.")
    return Submission(name, source)
