"""Reads each student's Python source from a file, folder or zip."""

import re
from collections.abc import Callable
from functools import partial
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from webapp.course.uploads.archives import (
    ArchiveError,
    Member,
    Quota,
    is_archive,
    opened,
    read_start,
)
from webapp.course.uploads.naming import original_name
from webapp.course.uploads.roster import DOCUMENT, Roster, Student, exported_files, listed, roster

FILE = "battleship_functions.py"
# What browsers, file managers and Canvas add to a second copy of a file, and to a copy of that.
# Windows writes "Copy" in the user's language. Only our file loses -1: student-1.py is a name.
MARK = r"[ _+]?\(\d+\)| copy(?: \d+)?| - (?:copy|copie|copia|cópia|kopie|kopia|копия|副本|コピー)"
CANVAS_MARK = r"-\d+|-[0-9a-f]{8}-[0-9a-f-]{27}"  # Canvas adds a UUID from the eighth copy on.
COPY = re.compile(
    rf"(?i)^copy of |(?:(?<=functions)(?:{MARK}|{CANVAS_MARK}){{1,9}}|(?:{MARK}){{1,9}})(?=\.py$)"
)
ATTEMPT = re.compile(r"(?i)\.(py\w?|ipynb|zip)\b|battleship_functions")
COURSE_FILE = re.compile(
    r"(?i)play_battleship|computer_functions|self_check|unwritten|test_|.*type_?check"
)
MAX_SOURCE_KB, MAX_STUDENTS, MAX_ENTRIES, MAX_PACKED_MB = 256, 2000, 200_000, 64
MAX_METADATA_MB = 32
TOO_MANY = f"There are more than {MAX_STUDENTS:,} submissions. Split it up."
NOT_UTF8 = "Python cannot read the file, because it is not text in UTF-8. Save it as UTF-8."


class Submission(NamedTuple):
    name: str
    source: str = ""
    problem: str = ""  # Why there is no source.
    system_id: str = ""  # The id that the learning system gave this student or submission.
    note: str = ""  # A doubt for the teacher, such as another student with the same name.
    from_canvas: bool = False  # The id is one that Canvas's gradebook knows.


def find_submissions(
    paths: list[str], feedback_folder: Path | None = None
) -> tuple[list[Submission], list[str]]:
    """Returns the submissions, and the skipped files that might be a student's work."""
    submissions, skipped, exported = [], [], exported_files(paths)
    taken = {Path(member.path) for member in exported}
    sources = [(exported[0].path, partial(_among, exported, ""))] if exported else []
    sources += [
        (path, partial(_find, path, with_path=len(paths) > 1))
        for path in paths
        if Path(path) not in taken
    ]
    for path, find in sources:
        try:
            found, others = find()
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
        return [read_source(path)._replace(name=given)], []
    entries = Quota(MAX_ENTRIES, f"There are more than {MAX_ENTRIES:,} files.")
    packed = Quota(MAX_PACKED_MB * 2**20, f"What is needed of the zip is over {MAX_PACKED_MB} MB.")
    with opened(path, entries, packed) as found:
        return _among(list(found), given, with_path=with_path)


def _among(
    members: list[Member], given: str, *, with_path: bool = False
) -> tuple[list[Submission], list[str]]:
    metadata = Quota(MAX_METADATA_MB * 2**20, "")
    found = roster(members, ATTEMPT.search, Quota(MAX_STUDENTS, TOO_MANY), metadata)
    students, skipped = _class(found)
    if len(students) > MAX_STUDENTS:
        raise ArchiveError(TOO_MANY)
    submissions = []
    for student in students:
        name = f"{given.rstrip('/')}/{student.name}" if with_path else student.name
        submission = _submission(student)._replace(from_canvas=student.from_canvas)
        submissions.append(submission._replace(name=name if student.name else given))
    return sorted(submissions, key=lambda each: (each.name, each.system_id)), skipped


def _class(found: Roster) -> tuple[list[Student], list[str]]:
    """Adds the students who have a file and no folder. Also returns the paths that are left."""
    if _is_one_student(found):
        members = found.loose + [each for student in found.students for each in student.members]
        inside = [member for member in members if member.path.startswith(found.folder)]
        student = Student(found.folder.rstrip("/"), sorted(inside, key=lambda each: each.path))
        if len(named := _named(student)) != 1:
            return [student], []
        return [student], [each.path for each in members if _is_attempt(each) and each != named[0]]
    folders = {each.name: each for each in found.students if not each.exported}
    students, skipped = list(found.students), []
    documents = {member.path: member.stem for member in found.stray_documents(_is_attempt)}
    for member in found.loose:
        if not (_is_attempt(member) or member.path in documents):
            skipped.append(member.path)
            continue
        path = documents.get(member.path, member.path).removeprefix(found.folder)
        name = COPY.sub("", path).removesuffix(".py")
        if name not in folders:
            students.append(folders.setdefault(name, Student(name, [])))
        folders[name].members.append(member)
    return students, skipped


def _is_one_student(found: Roster) -> bool:
    """Checks for one student's file at the top, with at most one folder of work (a backup)."""
    if any(student.exported for student in found.students):
        return False
    tops = [each.path.removeprefix(found.folder) for each in found.loose if _is_attempt(each)]
    names = {COPY.sub("", top).lower() for top in tops}
    one_misnamed = len(names) == 1 and all(name.startswith("battleship") for name in names)
    if FILE not in names and not one_misnamed:
        return not (tops or found.students)
    folders = sum(
        any(_is_attempt(file) or DOCUMENT.search(file.path) for file in student.files)
        for student in found.students
    )
    return folders < 2 and not any(top.endswith(f"_{FILE}") for top in tops)


def _plain_name(member: Member) -> str:
    """Returns the name that a file had before it was copied or exported."""
    return COPY.sub("", original_name(member.path))


def _is_attempt(member: Member) -> bool:
    name = _plain_name(member)
    return bool(ATTEMPT.search(name)) and not COURSE_FILE.match(name)


def _named(student: Student) -> list[Member]:
    """Returns the files that have the right name. A file with no folder has its student's name."""
    own = "" if student.exported else f"{student.name}.py"
    return [
        file
        for file in student.files
        if (name := _plain_name(file)) == FILE
        or (own and name == own and f"{student.name}/" not in file.path)
    ]


def _submission(student: Student) -> Submission:
    """Reads a student's file, or explains why no file can be chosen."""
    files, named = student.files, _named(student)
    misnamed = [file for file in filter(_is_attempt, files) if _plain_name(file) != FILE]
    if len(named) == 1:
        # The other file may be a later attempt, or another person's work.
        if others := [file for file in misnamed if file not in named]:
            student = student.noting(f"Also sent, and not checked: {listed(others)}.")
        submission = _read(student.name, named[0].read)
        return submission._replace(system_id=student.system_id, note=student.note)
    if named:
        problem = f"There is more than one submission: {listed(named)}. Keep one of them."
    elif misnamed:
        problem = f"The file must be named {FILE}, and is misnamed: {listed(misnamed)}."
    else:
        problem = f"{FILE} is missing." + (f" There is only {listed(files)}." if files else "")
    return Submission(student.name, "", problem, student.system_id, student.note)


def read_source(path: Path) -> Submission:
    return _read(path.name, partial(read_start, path))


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
