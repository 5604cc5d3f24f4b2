"""Game files gathered for judging, within limits."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.course.uploads.bundles import Allowance, BundleError, Member, TooMuchError
from webapp.course.uploads.decoding import decode
from webapp.course.uploads.readable import MAX_BYTES, UnreadableError, check_readable
from webapp.rules.wording import counted


class GameFile(NamedTuple):
    name: str
    text: str = ""
    saved_as: str = "UTF-8"
    error: str = ""  # Why it cannot be read.


def read_game_file(name: str, read: Callable[[int], bytes]) -> GameFile:
    """Reads no more than it takes to see that a file is too large."""
    try:
        data = read(MAX_BYTES + 1)
        text, saved_as = decode(data)
        check_readable(text, len(data))
    except UnreadableError as error:
        return GameFile(name, error=str(error))
    return GameFile(name, text, saved_as)


class Limits:
    """What one request, or one folder or zip on the command line, may hold."""

    def __init__(self, files: int, text_kb: int, lines: int) -> None:
        self.files = Allowance(files, f"There are more than {files:,} game files.")
        self.text = Allowance(text_kb * 1024, f"The game files come to over {text_kb:,} KB.")
        self.lines = Allowance(lines, f"The game files come to over {lines:,} lines.")
        self.entries = Allowance(25 * files, f"There are more than {25 * files:,} files in all.")
        packed = f"The zip's list of contents and game files come to over {2 * text_kb:,} KB."
        self.packed = Allowance(2 * text_kb * 1024, packed)

    def admit(self, file: GameFile) -> GameFile:
        self.files.spend()
        self.text.spend(len(file.text.encode(errors="replace")))
        self.lines.spend(len(file.text.splitlines()))
        return file


@dataclass
class Batch:
    files: list[GameFile] = field(default_factory=list)
    others: int = 0  # Files in a folder or zip that are not judged.

    def add_bundle(self, name: str, prefix: str, members: Iterable[Member], limits: Limits) -> None:
        """A bundle that cannot be used is one unreadable file. Raises TooMuchError."""
        files, others = [], 0
        try:
            for path, read in members:
                if path.lower().endswith(".txt"):
                    files.append(limits.admit(read_game_file(prefix + path, read)))
                elif not path.endswith("/"):
                    others += 1
        except TooMuchError:
            raise
        except BundleError as error:
            files, others = [GameFile(name, error=str(error))], 0
        self.files += files or [GameFile(name, error="There is no .txt file in it.")]
        self.others += others

    @property
    def not_judged(self) -> str:
        was = "was" if self.others == 1 else "were"
        return f"{counted(self.others, 'other file')} {was} not judged: only .txt files are."
