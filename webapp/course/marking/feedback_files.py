"""Writes each student's feedback to a file of their own, and overwrites nobody's work."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

from webapp.course.marking.feedback import as_text
from webapp.course.marking.marker import Marks
from webapp.course.uploads.submissions import Submission
from webapp.support.output_files import writing
from webapp.support.own_files import OwnFiles, owner_of

MAX_NAME_BYTES, MAX_ID_BYTES = 120, 40
WINDOWS_DEVICE = re.compile(r"^(con|prn|aux|nul|(com|lpt)[0-9¹²³])(?= *(\.|$))", re.IGNORECASE)


def write_feedback(folder: Path, results: list[Marks], inputs: list[str]) -> list[str]:
    """Returns a notice for each student whose file could not have the usual name."""
    own, notices = OwnFiles(folder), []
    with writing(folder):
        # A deleted file's name stays taken, so that it never passes to another student.
        taken = set(map(_folded, [*own.files, *(path.name for path in folder.iterdir())]))
    students = _students([result.submission for result in results], inputs)
    try:
        for result, (stem, owner) in zip(results, students, strict=True):
            usual = f"{stem}.txt"
            ours = (name for name in reversed(own.files) if own.may_replace(name, owner))
            names = chain([usual], (f"{stem} ({number}).txt" for number in count(2)))
            name = next(chain(ours, (name for name in names if _folded(name) not in taken)))
            taken.add(_folded(name))
            own.write(name, owner, as_text(result).encode())
            if name != usual:
                notices.append(
                    f"The feedback for {result.submission.name} is in {folder / name}, "
                    f"because {usual} was edited or belongs to someone else."
                )
    finally:
        own.save()
    return notices


def _folded(name: str) -> str:
    """Windows and macOS treat some different spellings as the same file name."""
    return unicodedata.normalize("NFC", name.upper().casefold())


def _students(submissions: list[Submission], inputs: list[str]) -> Iterator[tuple[str, str]]:
    """Yields each student's file name without .txt, and an owner that is the same in every run."""
    keys = [(*_origin(each.name, inputs), each.system_id) for each in submissions]
    totals, seen = Counter(keys), Counter[str]()
    stems = Counter(_stem(*key) for key in totals)
    for submission, key in zip(submissions, keys, strict=True):
        # Only their code tells apart two students with the same name and no id.
        owner = owner_of(key, submission.source if totals[key] > 1 else None)
        seen[owner] += 1
        source, name, _ = key
        stem = _stem(*key)
        if name and len(inputs) > 1 and stems[stem] > 1:  # Such as an Ann in each of two sections.
            stem += f" ({_safe(Path(source).stem, MAX_ID_BYTES)})"
        yield stem, owner_of(owner, seen[owner])


def _origin(name: str, inputs: list[str]) -> tuple[str, str]:
    """Splits a submission's name into the input that it came from, and its name in that input."""
    if name in inputs:
        return os.path.realpath(name), ""
    if len(inputs) == 1:
        return os.path.realpath(inputs[0]), name
    prefixes = [f"{given.rstrip('/')}/" for given in inputs]
    prefix = max(filter(name.startswith, prefixes), key=len, default="")
    return os.path.realpath(prefix), name.removeprefix(prefix)


def _stem(source: str, name: str, system_id: str) -> str:
    if not name:  # The input is one student's file, folder or zip.
        path = Path(source)
        if path.name.lower() == "battleship_functions.py":
            path = path.parent
        name = re.sub(r"(?i)\.(py|zip)$", "", path.name)
    elif len(name.encode(errors="replace")) > MAX_NAME_BYTES:
        name = name.rpartition("/")[2]  # The student's name comes after any folders.
    stem = f"{_safe(name, MAX_NAME_BYTES) or 'student'} {_safe(system_id, MAX_ID_BYTES)}"
    return WINDOWS_DEVICE.sub(r"\1_", stem.strip())


def _safe(text: str, max_bytes: int) -> str:
    """Keeps letters, accents, digits and a little punctuation, which every system allows."""
    kept = "".join(
        char if unicodedata.category(char)[0] in "LMN" or char in " ,.@-" else "_"
        for char in unicodedata.normalize("NFC", text)
    )
    return kept.strip("._ ").encode()[:max_bytes].decode(errors="ignore").rstrip("._ ")
