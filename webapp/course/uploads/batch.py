"""Collects game files from paths, folders and zips, and limits how much is read."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from webapp.course.uploads import archives
from webapp.course.uploads.archives import ArchiveError, LimitError, Member, Quota
from webapp.course.uploads.decoding import decode
from webapp.course.uploads.naming import original_name
from webapp.course.uploads.readable import MAX_BYTES, SAVE_AS_TEXT, fault_in_bytes, fault_in_text
from webapp.course.uploads.roster import Student, exported_files, listed, roster
from webapp.rules.messages import Message, Plural, together

# The limits for each folder or zip on the command line. The site has lower limits.
MAX_FILES, MAX_TEXT_KB, MAX_LINES = 2000, 32 * 1024, 1_000_000
MAX_METADATA_KB = 32 * 1024
PROJECT_FILE = re.compile(r"(?i)(readme|licen[cs]e|makefile)(\.txt)?")


class GameFile(NamedTuple):
    name: str
    text: str = ""
    saved_as: str = "UTF-8"
    error: str = ""  # Why the file cannot be read.
    # Add fields only at the end, with defaults: an open page may carry an earlier release's files.
    student: str = ""
    system_id: str = ""
    note: str = ""  # A doubt about whose file this is.


def read_game_file(name: str, read: Callable[[int], bytes]) -> GameFile:
    """Reads and decodes a file. Stops reading one byte after the size limit."""
    try:
        data = read(MAX_BYTES + 1)
    except OSError as error:
        return GameFile(name, error=Message("{reason}.", reason=error.strerror or ""))
    if fault := fault_in_bytes(data):
        return GameFile(name, error=fault)
    file = GameFile(name, *decode(data))
    return GameFile(name, error=fault) if (fault := fault_in_text(file.text)) else file


class Limits:
    """The quotas for one request, or for one folder or zip on the command line."""

    def __init__(self, files: int, text_kb: int, lines: int) -> None:
        self.files = Quota(files, Message("There are more than {most} game files.", most=files))
        self.text = Quota(
            text_kb * 1024, Message("The game files come to over {most} KB.", most=text_kb)
        )
        self.lines = Quota(lines, Message("The game files come to over {most} lines.", most=lines))
        self.students = Quota(
            files, Message("There are more than {most} game files or students.", most=files)
        )
        self.metadata = Quota(min(4 * text_kb, MAX_METADATA_KB) * 1024, "")
        self.entries = Quota(25 * files, f"There are more than {25 * files:,} files in all.")
        packed = Message(
            "The zip's list of contents and game files come to over {most} KB.", most=2 * text_kb
        )
        self.packed = Quota(2 * text_kb * 1024, packed)

    def admit(self, file: GameFile) -> GameFile:
        self.files.spend()
        self.text.spend(len(file.text.encode(errors="replace")))
        self.lines.spend(len(file.text.splitlines()))
        return file


@dataclass
class Batch:
    files: list[GameFile] = field(default_factory=list)
    others: int = 0  # How many files in folders and zips have no row.

    def add_paths(self, names: list[str]) -> None:
        exported = exported_files(names)
        if exported:
            try:
                self.add_archive("", "", exported, Limits(MAX_FILES, MAX_TEXT_KB, MAX_LINES))
            except LimitError as error:
                self.files.append(GameFile(exported[0].path, error=f"{error} Split it up."))
        taken = {Path(member.path) for member in exported}
        for name in names:
            if Path(name) not in taken:
                self.add_path(name)

    def add_path(self, name: str) -> None:
        """Adds a game file, or all the game files in a folder or zip."""
        path = Path(name)
        if not (name and archives.is_archive(path)):
            self.files.append(read_game_file(name, partial(archives.read_start, path)))
            return
        limits = Limits(MAX_FILES, MAX_TEXT_KB, MAX_LINES)
        try:
            with archives.opened(path, limits.entries, limits.packed) as members:
                self.add_archive(name, f"{path.as_posix()}/".removeprefix("./"), members, limits)
        except ArchiveError as error:
            advice = " Split it up." if isinstance(error, LimitError) else ""
            self.files.append(GameFile(name, error=f"{error}{advice}"))

    def add_archive(
        self, name: str, prefix: str, members: Iterable[Member], limits: Limits
    ) -> None:
        """Adds the game files, and a row for each student who has none. Raises LimitError."""
        try:
            found = roster(list(members), _may_be_game, limits.students, limits.metadata)
        except LimitError:
            raise
        except ArchiveError as error:
            self.files.append(GameFile(name, error=error.message))
            return
        files = _game_files(found.loose, prefix, limits)
        if judged := {file.name for file in files}:
            for document in found.stray_documents(lambda each: prefix + each.path in judged):
                sender = Student("", [document])
                files.append(limits.admit(_no_game_file(sender, prefix, found.folder)))
        others = len(found.loose) - len(files)
        for student in found.students:
            own = _game_files(student.files, prefix, limits)
            others += len(student.files) - len(own) if own else 0
            files += [
                file._replace(student=student.name, system_id=student.system_id, note=student.note)
                for file in own or [limits.admit(_no_game_file(student, prefix, found.folder))]
            ]
        files.sort(key=lambda file: file.name)
        only = Message("There is only {files}.", files=listed(found.loose)) if found.loose else ""
        nothing = together(Message("There is no .txt file in it."), only)
        self.files += files or [GameFile(name, error=nothing)]
        self.others += others

    @property
    def not_judged(self) -> str:
        return Plural(
            "{count} other file was not judged: "
            "only .txt files and text files with no extension are.",
            "{count} other files were not judged: "
            "only .txt files and text files with no extension are.",
            count=self.others,
        )


def _may_be_game(name: str) -> bool:
    return (_is_txt(name) or "." not in name) and not PROJECT_FILE.fullmatch(name)


def _is_txt(name: str) -> bool:
    return name.lower().endswith(".txt")


def _game_files(members: list[Member], prefix: str, limits: Limits) -> list[GameFile]:
    files = []
    for path, read in members:
        if _is_txt(name := original_name(path)) or _may_be_game(name):
            # A file that is left out counts too, or a zip of them could take unlimited work.
            file = limits.admit(read_game_file(prefix + path, read))
            if _is_txt(name) or SAVE_AS_TEXT not in file.error:
                files.append(file)
    return files


def _no_game_file(student: Student, prefix: str, folder: str) -> GameFile:
    if not student.files:
        place = student.members[0].path if student.members else folder + student.system_id
        return GameFile(
            prefix + place, error=Message("There is no game file. The student sent no file.")
        )
    error = Message(
        "There is no game file in plain text. The student sent {files}.",
        files=listed(student.files),
    )
    return GameFile(prefix + student.files[0].path, error=error)
