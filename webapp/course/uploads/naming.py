"""How each learning system names the files that it exports. docs/game-files.md has the sources."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple

# Each pattern matches what a system puts before the name that the student gave the file.
# NAME_ID_assignsubmission_PLUGIN. The default group has no id.
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z\d]+_?")
# TITLE_USERNAME_attempt_TIME. Both the title and the username may have underscores.
BLACKBOARD = re.compile(r"(?P<name>.+?)(?P<id>)_attempt_\d{4}(?:-\d\d){5}(?:_|$|(?=\.txt$))")
# ID-ID - NAME - DATE. The date is in the teacher's language.
BRIGHTSPACE = re.compile(r"(?s)(?P<id>\d+-\d+) - (?P<name>.+?) ?- [^-]*\d.*?(?: - |$)")
CANVAS = re.compile(
    r"""(?: (?P<name> [a-z\d_'\x80-\U0010ffff-]*?  # Lower case, in any script. Absent if anonymous.
                      (?:_\d\d?)? ) _ )??          # The 2 in team_2_104_9004_ is not an id.
        (?:LATE_)? (?P<id> (?<=_)\d+ | anon_[A-Za-z\d]{5} ) _
        (?: \d+_ | (?=(?:text|link)\.html$) )      # The file's id, unless the student sent no file.
    """,
    re.VERBOSE,
)
# Canvas is last, because its pattern could match the start of another system's name.
SYSTEMS = (MOODLE, BLACKBOARD, BRIGHTSPACE, CANVAS)
GRADESCOPE_FOLDER = re.compile(r"submission_\d+")
GRADESCOPE_METADATA = "submission_metadata.yml"
RECEIPT_NAME = re.compile(r"[^:]*:(?P<name>.*)\((?P<username>[^()]+)\)\s*$")


class Exported(NamedTuple):
    """The parts of an exported file's or folder's name."""

    system: re.Pattern[str]
    name: str
    system_id: str
    file: str  # The name that the student gave the file.

    @property
    def is_receipt(self) -> bool:
        """Blackboard adds a text file to each attempt, with the student's name and comments."""
        return self.system is BLACKBOARD and self.file == ".txt"


def parse(entry: str) -> Exported | None:
    """Splits the name of a file or folder, if a learning system made it.

    >>> parse("núñezjosé_LATE_104_9004_game.txt")[1:]
    ('núñezjosé', '104', 'game.txt')
    """
    entry = unicodedata.normalize("NFC", entry)  # A Mac stores an accent apart from its letter.
    for system in SYSTEMS:
        if found := system.match(entry):
            name, system_id = found["name"] or found["id"], found["id"] or ""
            return Exported(system, name, system_id, entry[found.end() :])
    return None


def original_name(path: str) -> str:
    """Returns the name that the student gave the file."""
    name = path.rpartition("/")[2]
    return exported.file if (exported := parse(name)) else name


def blackboard_students(receipts: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    """Maps each TITLE_USERNAME to a name and a username, given its receipt's first line or ""."""
    students, title = {}, ""
    for stem, line in receipts.items():
        found = RECEIPT_NAME.match(line)
        if found and stem.endswith(f"_{found['username']}"):
            students[stem] = (found["name"].strip() or found["username"], found["username"])
            title = stem.removesuffix(found["username"])
    title = title or _shared_title(list(receipts))
    return {stem: students.get(stem, (stem.removeprefix(title),) * 2) for stem in receipts}


def _shared_title(stems: list[str]) -> str:
    """Returns the words that begin every name, as the assignment's title does.

    >>> _shared_title(["Lab_2_john_smith", "Lab_2_john_doe"])
    'Lab_2_'
    """
    columns = zip(*(stem.split("_")[:-1] for stem in stems), strict=False)
    words = [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
    if len(stems) < 3:  # So few usernames may begin with the same word by chance.
        words[1:] = takewhile(lambda word: not word.islower(), words[1:])
    return "".join(f"{word}_" for word in words)
