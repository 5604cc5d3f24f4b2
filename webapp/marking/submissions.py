"""Finds each student's file in a folder or zip, and says so where there is not exactly one."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from webapp.classroom.bundles import Allowance, BundleError, in_path, is_bundle, read_start
from webapp.classroom.decoding import decode
from webapp.classroom.readable import UnreadableError
from webapp.marking.child import FILE

MAX_SOURCE_KB, MAX_STUDENTS, MAX_ENTRIES, MAX_PACKED_MB = 256, 2000, 200_000, 64
# As browsers and learning systems rename a second copy.
COPY = re.compile(r"(?i)(?: ?\(\d+\)|(?<=functions)-\d+| copy(?: \d+)?)(?=\.py$)")
# Beside the students' folders, these are someone's work. Other files are not submissions.
ATTEMPT = re.compile(r"(?i)\.(py\w?|ipynb|zip)\b|battleship_functions")
MOST_LISTED = 5


class Submission(NamedTuple):
    name: str
    source: str = ""
    problem: str = ""  # Why there is no source.


class Found(NamedTuple):
    submissions: list[Submission]
    others: list[str]  # Loose files that are nobody's submission.


def find(given: str, *, with_path: bool) -> Found:
    """If `with_path`, students' names begin with the folder or zip, to tell two classes apart."""
    path = Path(given)
    if not is_bundle(path):
        return Found([_read(given, partial(read_start, path))], [])
    try:
        students, others = _students([member.path for member in in_path(path, *_allowances())])
        if len(students) > MAX_STUDENTS:
            raise BundleError(f"There are more than {MAX_STUDENTS:,} submissions. Split it up.")
        submissions, wanted = [], {}
        for student, files in students.items():
            name = f"{given.rstrip('/')}/{student}" if with_path and student else student or given
            file, problem = _choose(files, loose_name=f"{student}.py")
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
    return Submission(name, source)


def _base(path: str) -> str:
    return path.rpartition("/")[2]


def _students(paths: list[str]) -> tuple[dict[str, list[str]], list[str]]:
    """Each student's paths. A student with no name is the whole folder."""
    paths = [path for path in paths if "__pycache__/" not in path]
    wrapper = _wrapper(paths)
    if [path for path in paths if _base(path) == FILE] == [wrapper + FILE]:
        return {wrapper.rstrip("/"): [path for path in paths if path.startswith(wrapper)]}, []
    students, others = defaultdict(list), []
    for path in paths:
        top, slash, _ = path.removeprefix(wrapper).partition("/")
        if wrapper.startswith(path):
            continue
        if slash or ATTEMPT.search(top):
            students[top if slash else COPY.sub("", top).removesuffix(".py")].append(path)
        else:
            others.append(path)
    return (students, others) if students else ({"": paths}, [])


def _wrapper(paths: list[str]) -> str:
    """The folder that holds everyone's work, as when a class's folder is zipped."""
    work, wrapper = [path for path in paths if "/" in path or ATTEMPT.search(path)], ""
    while True:
        inside = [path.removeprefix(wrapper) for path in work if not wrapper.startswith(path)]
        tops = {"".join(path.partition("/")[:2]) for path in inside}
        if len(tops) != 1 or not (top := tops.pop()).endswith("/"):
            return wrapper
        wrapper += top


def _choose(paths: list[str], loose_name: str) -> tuple[str | None, str]:
    """The one file to check, or else why there is none."""
    files = [path for path in paths if not path.endswith("/")]
    named = [path for path in files if COPY.sub("", _base(path)) in (FILE, loose_name)]
    if len(named) > 1:
        return None, f"There is more than one submission: {_listed(named)}. Keep one of them."
    if named:
        return named[0], ""
    if attempts := [path for path in files if ATTEMPT.search(_base(path))]:
        return None, f"The file must be named {FILE}, and is misnamed: {_listed(attempts)}."
    return None, f"{FILE} is missing." + f" There is only {_listed(files)}." * bool(files)


def _listed(paths: list[str]) -> str:
    more = f" and {len(paths) - MOST_LISTED} more" if len(paths) > MOST_LISTED else ""
    return ", ".join(paths[:MOST_LISTED]) + more
