"""Says what to change about a program that could not be run."""

import re
import sys

from webapp.contest.entrants.piped import FIRED_NO_SHOT
from webapp.contest.entrants.relayed import NEVER_FIRED

# The first pattern that is found in the cause gives the advice.
ADVICE = (
    (
        r"No module named '(\w+)",
        r"Put \1 in the team's folder, or install it for the Python that runs battleship.",
    ),
    (
        r"SyntaxError|IndentationError|TabError",
        "Mend the code so that Python {}.{} reads it.".format(*sys.version_info),
    ),
    (
        r"cannot start|execvp",
        "Check the command. A confined entry sees only its folder, this Python and /usr.",
    ),
    (
        r"Read-only file system|Network is unreachable|name resolution",
        "A confined entry has no network, and can write only to its own folder.",
    ),
    (r"FileNotFoundError", "Mend the path. A contest leaves out hidden files, and outside links."),
    (r"(?<!BrokenPipe)Error\b", "Mend that error."),
    (
        FIRED_NO_SHOT,
        "It must print and flush each shot. If it starts a server, enter it as a player in "
        "entry.toml, or give the bench --bot-server.",
    ),
    (
        NEVER_FIRED,
        "It must start battleserver.py, or its --server-command, and write its shots to that.",
    ),
    (r"made no move", "It must flush each shot, and not wait for a line that never comes."),
    (r"without winning|quit early", "It must go on firing at new cells until every ship is sunk."),
)


def with_advice(cause: str) -> str:
    """
    >>> with_advice("No module named 'docopt'")[:57]
    "No module named 'docopt'. Put docopt in the team's folder"
    """
    sentence = f"{cause.removesuffix('.')}."
    for pattern, advice in ADVICE:
        if found := re.search(pattern, cause):
            return f"{sentence} {found.expand(advice)}"
    return sentence
