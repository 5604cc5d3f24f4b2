"""Collects game files from paths, folders and zips, and limits how much is read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from webapp.course.uploads import archives
from webapp.course.uploads.archives import ArchiveError, LimitError, Member, Quota
from webapp.course.uploads.decoding import decode
from webapp.course.uploads.readable import MAX_BYTES, fault_in_bytes, fault_in_text
from webapp.rules.wording import counted

# The limits for each folder or zip on the command line. The site has lower limits.
MAX_FILES, MAX_TEXT_KB, MAX_LINES = 2000, 32 * 1024, 1_000_000


class GameFile(NamedTuple):
    name: str
    text: str = ""
    saved_as: str = "UTF-8"
    error: str = ""  # Why the file cannot be read.


def read_game_file(name: str, read: Callable[[int], bytes]) -> GameFile:
    """Reads and decodes a file. Stops reading one byte after the size limit."""
    try:
        data = read(MAX_BYTES + 1)
    except OSError as error:
        return GameFile(name, error=f"{error.strerror}.")
    if fault := fault_in_bytes(data):
        return GameFile(name, error=fault)
    file = GameFile(name, *decode(data))
    return GameFile(name, error=fault) if (fault := fault_in_text(file.text)) else file


class Limits:
    """The quotas for one request, or for one folder or zip on the command line."""

    def __init__(self, files: int, text_kb: int, lines: int) -> None:
        self.files = Quota(files, f"There are more than {files:,} game files.")
        self.text = Quota(text_kb * 1024, f"The game files come to over {text_kb:,} KB.")
        self.lines = Quota(lines, f"The game files come to over {lines:,} lines.")
        self.entries = Quota(25 * files, f"There are more than {25 * files:,} files in all.")
        packed = f"The zip's list of contents and game files come to over {2 * text_kb:,} KB."
        self.packed = Quota(2 * text_kb * 1024, packed)

    def admit(self, file: GameFile) -> GameFile:
        self.files.spend()
        self.text.spend(len(file.text.encode(errors="replace")))
        self.lines.spend(len(file.text.splitlines()))
        return file


@dataclass
class Batch:
    files: list[GameFile] = field(default_factory=list)
    others: int = 0  # How many files in folders and zips are not .txt files.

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
        """Adds the .txt files, or one error if the archive is unusable. Raises LimitError."""
        files, others = [], 0
        try:
            for path, read in members:
                if path.lower().endswith(".txt"):
                    files.append(limits.admit(read_game_file(prefix + path, read)))
                elif not path.endswith("/"):
                    others += 1
        except LimitError:
            raise
        except ArchiveError as error:
            files, others = [GameFile(name, error=str(error))], 0
        self.files += files or [GameFile(name, error="There is no .txt file in it.")]
        self.others += others

    @property
    def not_judged(self) -> str:
        was = "was" if self.others == 1 else "were"
        return f"{counted(self.others, 'other file')} {was} not judged: only .txt files are."
