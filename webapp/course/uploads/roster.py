"""Whose file is whose, from the paths in a folder or zip alone."""

import re
from collections import defaultdict
from typing import NamedTuple

from webapp.course.marking.runner import FILE

# What learning systems put before a file's own name, or call a folder. The group is the student.
EXPORTED = re.compile(
    r"(.+?_\d+)_assignsubmission_(?:file|onlinetext)_?"  # Moodle
    r"|.+_([^_]+)_attempt_[\d-]+_?"  # Blackboard
    r"|\d+-\d+ - (.+?) - .*?(?: - |$)"  # Brightspace
    r"|([a-z][a-z'-]*_(?:LATE_)?\d+)_\d+_"  # Canvas
)
# As browsers and learning systems rename a second copy.
COPY = re.compile(r"(?i)(?: ?\(\d+\)|(?<=functions)-\d+| copy(?: \d+)?)(?=\.py$)")
ATTEMPT = re.compile(r"(?i)\.(py\w?|ipynb|zip)\b|battleship_functions")
COURSE_FILE = re.compile(r"(?i)play_battleship|test_|.*type_?check")
MOST_LISTED = 5


class RosterRow(NamedTuple):
    """One student. The name is empty if the whole folder is theirs."""

    name: str
    file: str | None
    problem: str = ""  # Why there is no file to check.


def roster(paths: list[str]) -> tuple[list[RosterRow], list[str]]:
    """The students, and the files that are passed over although they might be someone's."""
    paths = [path for path in paths if "__pycache__/" not in path]
    wrapper = _wrapper(paths)
    students, others = defaultdict(list), []
    for path in (path for path in paths if not wrapper.startswith(path)):
        if owner := _owner(path.removeprefix(wrapper)):
            students[owner].append(path)
        else:
            others.append(path)
    if _is_one_student(students, wrapper):
        entry = _entry(wrapper.rstrip("/"), [path for path in paths if path.startswith(wrapper)])
        code = [path for path in paths if _is_attempt(path) and path != entry.file]
        return [entry], code if entry.file else []
    return [_entry(name, files) for name, files in students.items()], others


def _wrapper(paths: list[str]) -> str:
    """The folder that holds everyone's work, as when a class's folder is zipped."""
    work, wrapper = [path for path in paths if "/" in path or ATTEMPT.search(path)], ""
    while True:
        inside = [path.removeprefix(wrapper) for path in work if not wrapper.startswith(path)]
        tops = {"".join(path.partition("/")[:2]) for path in inside}
        if len(tops) != 1 or not (top := tops.pop()).endswith("/"):
            return wrapper
        wrapper += top


def _owner(path: str) -> str | None:
    top, slash, _ = path.partition("/")
    if exported := EXPORTED.match(top):
        return exported[exported.lastindex or 0].replace("_LATE_", "_")
    return top if slash else COPY.sub("", top).removesuffix(".py") if _is_attempt(top) else None


def _own_name(path: str) -> str:
    """The file's name as the student gave it."""
    name = path.rpartition("/")[2]
    exported = EXPORTED.match(name)
    return COPY.sub("", name[exported.end() :] if exported else name)


def _is_attempt(path: str) -> bool:
    name = _own_name(path)
    return bool(ATTEMPT.search(name)) and not COURSE_FILE.match(name)


def _is_one_student(students: dict[str, list[str]], wrapper: str) -> bool:
    """Their file is at the top, however it is spelled. One folder of code may be their backup."""
    tops = [path.removeprefix(wrapper) for files in students.values() for path in files]
    if not any(top.lower().startswith("battleship") and "/" not in top for top in tops):
        return not students
    folders = {top.partition("/")[0] for top in tops if "/" in top and _is_attempt(top)}
    return len(folders) < 2 and not any("/" not in top and top.endswith(f"_{FILE}") for top in tops)


def _entry(name: str, paths: list[str]) -> RosterRow:
    files = [path for path in paths if not path.endswith("/")]
    loose = [path for path in files if _own_name(path) == f"{name}.py" and f"{name}/" not in path]
    named = loose + [path for path in files if _own_name(path) == FILE and path not in loose]
    if len(named) == 1:
        return RosterRow(name, named[0])
    if named:
        problem = f"There is more than one submission: {_listed(named)}. Keep one of them."
    elif attempts := list(filter(_is_attempt, files)):
        problem = f"The file must be named {FILE}, and is misnamed: {_listed(attempts)}."
    else:
        problem = f"{FILE} is missing." + (f" There is only {_listed(files)}." if files else "")
    return RosterRow(name, None, problem)


def _listed(paths: list[str]) -> str:
    more = f" and {len(paths) - MOST_LISTED} more" if len(paths) > MOST_LISTED else ""
    return ", ".join(paths[:MOST_LISTED]) + more
