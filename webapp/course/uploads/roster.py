"""Works out which file belongs to which student, from the paths in a folder or zip."""

import re
from collections import defaultdict
from typing import NamedTuple

FILE = "battleship_functions.py"
# The prefixes that learning systems add to exported names. Each group is a student's name.
EXPORTED = re.compile(
    r"(.+?_\d+)_assignsubmission_(?:file|onlinetext)_?"  # Moodle
    r"|.+_([^_]+)_attempt_[\d-]+_?"  # Blackboard
    r"|\d+-\d+ - (.+?) - .*?(?: - |$)"  # Brightspace
    r"|([a-z][a-z'-]*_(?:LATE_)?\d+)_\d+_"  # Canvas
)
# The suffixes that browsers and learning systems add to a second copy of a file.
COPY = re.compile(r"(?i)(?: ?\(\d+\)|(?<=functions)-\d+| copy(?: \d+)?)(?=\.py$)")
ATTEMPT = re.compile(r"(?i)\.(py\w?|ipynb|zip)\b|battleship_functions")
COURSE_FILE = re.compile(r"(?i)play_battleship|test_|.*type_?check")
MAX_LISTED = 5


class RosterRow(NamedTuple):
    """One student. The name is empty if the whole folder belongs to that student."""

    name: str
    file: str | None
    problem: str = ""  # Why there is no file to check.


def roster(paths: list[str]) -> tuple[list[RosterRow], list[str]]:
    """Returns the students, and the skipped files that might be a student's work."""
    paths = [path for path in paths if "__pycache__/" not in path]
    common = _common_folder(paths)
    students, others = defaultdict(list), []
    for path in (path for path in paths if not common.startswith(path)):
        if owner := _owner(path.removeprefix(common)):
            students[owner].append(path)
        else:
            others.append(path)
    if _is_one_student(students, common):
        row = _row(common.rstrip("/"), [path for path in paths if path.startswith(common)])
        code = [path for path in paths if _is_attempt(path) and path != row.file]
        return [row], code if row.file else []
    return [_row(name, files) for name, files in students.items()], others


def _common_folder(paths: list[str]) -> str:
    """Returns the deepest folder that holds all the work, such as the top folder of a zip."""
    work, common = [path for path in paths if "/" in path or ATTEMPT.search(path)], ""
    while True:
        inside = [path.removeprefix(common) for path in work if not common.startswith(path)]
        tops = {"".join(path.partition("/")[:2]) for path in inside}
        if len(tops) != 1 or not (top := tops.pop()).endswith("/"):
            return common
        common += top


def _owner(path: str) -> str | None:
    top, slash, _ = path.partition("/")
    if exported := EXPORTED.match(top):
        return exported[exported.lastindex or 0].replace("_LATE_", "_")
    if slash:
        return top
    return COPY.sub("", top).removesuffix(".py") if _is_attempt(top) else None


def _original_name(path: str) -> str:
    """Returns the name that the student gave the file."""
    name = path.rpartition("/")[2]
    exported = EXPORTED.match(name)
    return COPY.sub("", name[exported.end() :] if exported else name)


def _is_attempt(path: str) -> bool:
    name = _original_name(path)
    return bool(ATTEMPT.search(name)) and not COURSE_FILE.match(name)


def _is_one_student(students: dict[str, list[str]], common: str) -> bool:
    """Checks for one student's file at the top, with at most one folder of code (a backup)."""
    tops = [path.removeprefix(common) for files in students.values() for path in files]
    if not any(top.lower().startswith("battleship") and "/" not in top for top in tops):
        return not students
    folders = {top.partition("/")[0] for top in tops if "/" in top and _is_attempt(top)}
    return len(folders) < 2 and not any("/" not in top and top.endswith(f"_{FILE}") for top in tops)


def _row(name: str, paths: list[str]) -> RosterRow:
    """Chooses a student's file, or explains why no file can be chosen."""
    files = [path for path in paths if not path.endswith("/")]
    loose = [
        path for path in files if _original_name(path) == f"{name}.py" and f"{name}/" not in path
    ]
    named = loose + [path for path in files if _original_name(path) == FILE and path not in loose]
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
    more = f" and {len(paths) - MAX_LISTED} more" if len(paths) > MAX_LISTED else ""
    return ", ".join(paths[:MAX_LISTED]) + more
