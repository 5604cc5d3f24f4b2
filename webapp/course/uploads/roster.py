"""Works out which files belong to which student, for both `check` and `validate`."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from webapp.course.uploads import naming
from webapp.course.uploads.archives import Member, Quota, read_start
from webapp.course.uploads.decoding import decode
from webapp.rules.messages import Message, Plural, listing, together

MAX_LISTED, MAX_SHOWN, RECEIPT_BYTES = 5, 300, 1024
DOCUMENT = re.compile(r"(?i)\.(docx?|odt|pages|pdf|rtf)$")
SAME_NAME = Message("Another student has the same name.")
NO_NAME = Message("The name could not be read from {file}.", file=naming.GRADESCOPE_METADATA)
SECTION = Message(
    "The folder above this one was read as a section, with a folder for each student."
)
SUBFOLDERS = Message(
    "This folder holds only other folders, which may belong to different students."
)


class Student(NamedTuple):
    name: str
    members: list[Member]
    system_id: str = ""
    note: str = ""  # A doubt for the teacher.
    exported: bool = False  # True if a learning system says whose files these are.
    from_canvas: bool = False

    @property
    def files(self) -> list[Member]:
        return [member for member in self.members if not member.path.endswith("/")]

    def noting(self, note: str) -> "Student":
        return self._replace(note=together(self.note, note))


class Roster(NamedTuple):
    folder: str  # The folder that holds all the work, such as the top folder of a zip.
    students: list[Student]
    loose: list[Member]  # The files that are in no student's folder, and that no system named.

    def stray_documents(self, is_work: Callable[[Member], bool]) -> list[Member]:
        """Where no student has a folder, cy.pdf stands for a student, unless cy also sent work."""
        if self.students:
            return []
        sent_work = {each.stem for each in self.loose if is_work(each)}
        documents = [each for each in self.loose if DOCUMENT.search(each.path)]
        return [each for each in documents if each.stem not in sent_work]


def roster(
    members: list[Member], is_work: Callable[[str], object], rows: Quota, metadata: Quota
) -> Roster:
    """Sorts files by student. `is_work` tells from its name if a loose file may be a student's."""
    # Python's cache is nobody's work, but the folder that holds it may be a student's.
    members = [each._replace(path=each.path.partition("__pycache__/")[0]) for each in members]
    members = [member for member in members if member.path]
    folder = _common_folder([member.path for member in members], is_work)
    loose = [member for member in members if not member.path.startswith(folder)]
    loose = [member for member in loose if not member.path.endswith("/")]
    students = []
    for student in _students(folder, members, loose, metadata):
        rows.spend()
        students.append(student)
    names = Counter(student.name.casefold() for student in students)
    students = [
        each.noting(SAME_NAME) if each.exported and names[each.name.casefold()] > 1 else each
        for each in students
    ]
    return Roster(folder, students, loose)


def exported_files(paths: list[str]) -> list[Member]:
    """Returns the files of an unpacked export among these paths, as a shell's * lists them."""
    found = [path for path in paths if naming.parse(Path(path).name) and os.path.isfile(path)]  # noqa: PTH113 (Path raises on a long name)
    if len(found) < 2 or len({Path(path).parent for path in found}) > 1:
        return []
    return [Member(path.replace(os.sep, "/"), partial(read_start, Path(path))) for path in found]


def listed(members: list[Member]) -> str:
    items = [member.path[-MAX_SHOWN:] for member in members[:MAX_LISTED]]
    if more := len(members[MAX_LISTED:]):
        items.append(Plural("{count} more", "{count} more", count=more))
    return listing(items)


def _common_folder(paths: list[str], is_work: Callable[[str], object]) -> str:
    """Returns the deepest folder that holds all the work, and that no system made for a student."""
    folders = sorted(path for path in paths if "/" in path or is_work(path) or _is_exported(path))
    # A folder's own entry says nothing if something is in it.
    work = [
        path
        for path, after in zip(folders, [*folders[1:], ""], strict=False)
        if not (path.endswith("/") and after.startswith(path))
    ]
    columns = zip(*(path.split("/")[:-1] for path in work), strict=False)
    parts = [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
    for at, part in enumerate(parts):
        below = (path.split("/", at + 2)[at + 1] for path in work)
        if _is_exported(part) and not _is_canvas(part) and not any(map(_is_exported, below)):
            parts = parts[:at]
            break
    return "".join(f"{part}/" for part in parts)


def _is_canvas(name: str) -> bool:
    return (exported := naming.parse(name)) is not None and exported.system is naming.CANVAS


def _is_exported(name: str) -> bool:
    gradescope = name == naming.GRADESCOPE_METADATA or naming.GRADESCOPE_FOLDER.fullmatch(name)
    return bool(gradescope or naming.parse(name))


def _entries(folder: str, members: list[Member]) -> dict[str, list[Member]]:
    """Groups members by the file or folder that is directly in `folder`. A folder ends with /."""
    entries = defaultdict(list)
    for member in members:
        if member.path.startswith(folder) and member.path != folder:
            name, slash, _ = member.path.removeprefix(folder).partition("/")
            entries[name + slash].append(member)
    return entries


def _students(
    folder: str, members: list[Member], loose: list[Member], metadata: Quota, *, top: bool = True
) -> Iterator[Student]:
    """Yields the students in a folder, and adds the other files to `loose`."""
    entries = _entries(folder, members)
    yield from _from_gradescope(entries, metadata)
    yield from _from_names(entries)
    inner = {entry: _entries(folder + entry, entries[entry]) for entry in entries if "/" in entry}
    nested = {
        entry for entry, names in inner.items() if sum("/" in n for n in names) == len(names) > 1
    }
    for entry, inside in entries.items():
        if entry not in inner:
            loose += inside
        elif top and _is_export(list(inner[entry])):  # Such as one section of a course.
            yield from _students(folder + entry, inside, loose, metadata, top=False)
        elif len(nested) == len(inner) > 1:
            for name, own in inner[entry].items():
                yield Student(entry + name[:-1], own, note=SECTION)
        else:
            yield Student(entry[:-1], inside, note=SUBFOLDERS if entry in nested else "")


def _is_export(entries: list[str]) -> bool:
    """One name like Canvas's is not enough: a student may call a file game_1_2_final.txt."""
    found = {each[:3] for entry in entries if (each := naming.parse(entry.rstrip("/")))}
    certain = any(system is not naming.CANVAS for system, _, _ in found)
    return certain or len(found) > 1 or naming.GRADESCOPE_METADATA in entries


def _from_gradescope(entries: dict[str, list[Member]], quota: Quota) -> Iterator[Student]:
    """Yields a student for each submitter, and removes their entries."""
    groups: dict[str, list[str]] = {
        entry[:-1]: []
        for entry in entries
        if entry.endswith("/") and naming.GRADESCOPE_FOLDER.fullmatch(entry[:-1])
    }
    for file in entries.pop(naming.GRADESCOPE_METADATA, []):
        # Imported late, so that only a Gradescope export needs PyYAML.
        from webapp.course.uploads.gradescope import submitters  # noqa: PLC0415

        with suppress(OSError):
            found = submitters(file.read(max(quota.left, 0) + 1), quota)
            groups |= {key: names for key, names in found.items() if names}
    for key, names in groups.items():
        members = entries.pop(f"{key}/", []) + entries.pop(key, [])
        shared = Plural(
            "{count} student sent this.", "{count} students sent this together.", count=len(names)
        )
        group = shared if len(names) > 1 else ""
        for name in names or [""]:
            student = Student(name or key, members, key, group, exported=True)
            yield student if name else student.noting(NO_NAME)


def _from_names(entries: dict[str, list[Member]]) -> Iterator[Student]:
    """Yields the students whom a system named in the entries' names, and removes their entries."""
    files: dict[tuple[object, str, str], list[Member]] = {}
    receipts: dict[str, str] = {}
    # Canvas makes no folders. One with such a name counts only beside a file of the same student,
    # because it is then that student's zip, unpacked.
    for entry in sorted(entries, key=lambda entry: entry.endswith("/")):
        exported = naming.parse(entry.rstrip("/"))
        if exported and (
            "/" not in entry or exported.system is not naming.CANVAS or exported[:3] in files
        ):
            members = entries.pop(entry)
            if exported.system is naming.BLACKBOARD and not receipts.get(exported.name):
                receipts[exported.name] = _first_line(members[0]) if exported.is_receipt else ""
            files.setdefault(exported[:3], []).extend([] if exported.is_receipt else members)
    blackboard = naming.blackboard_students(receipts)
    for (system, name, system_id), members in files.items():
        known = blackboard[name] if system is naming.BLACKBOARD else (name, system_id)
        yield Student(
            known[0], members, known[1], exported=True, from_canvas=system is naming.CANVAS
        )


def _first_line(member: Member) -> str:
    try:
        return decode(member.read(RECEIPT_BYTES).partition(b"\n")[0])[0]
    except OSError:  # The file's name still tells this student from the others.
        return ""
