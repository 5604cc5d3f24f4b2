"""Reads a server's replies, which different teams word in different ways."""

import re
from typing import NamedTuple

from webapp.rules.shots import Outcome

WIN = re.compile(
    r"\byou(?:'ve| have)? w[io]n\b|\bgame over\b|\ball (?:\w+ ){0,2}ships (?:\w+ ){0,2}sunk\b"
)
REFUSAL = re.compile(r"\b(?:error|invalid|illegal|out of (?:range|bounds)|off the board|already)\b")
# The order matters: "hit and sunk" is a sinking, and "no hit" is a miss.
OUTCOMES = (
    (Outcome.SUNK, re.compile(r"\b(?:sunk|sank|sunken|destroyed)\b")),
    (Outcome.MISS, re.compile(r"\b(?:miss|missed|no hit|not a hit)\b")),
    (Outcome.HIT, re.compile(r"\bhit\b")),
)
# A running score, such as "ships sunk: 2", is not an answer.
SCORE = re.compile(
    r"\b(?:hits?|sunk|miss(?:es|ed)?)\s*[:=]\s*\d+\b(?!\s*[, ]\s*\d)|\b\d+ (?:ships? )?sunk\b"
)
NOT_SHIP_NAMES = frozenset(("again", "it", "one", "ship"))


class Reply(NamedTuple):
    outcome: Outcome | None
    name: str | None
    won: bool
    refused: bool


def read_reply(line: str, names: list[str]) -> Reply:
    """Reads one line. A ship's name is one of `names`, or the only word after "sunk".

    >>> read_reply("Good job! Hit carrier.", ["carrier"])[:2]
    (<Outcome.HIT: 'hit'>, 'carrier')
    """
    text = SCORE.sub("", line.lower())
    outcome = next((outcome for outcome, words in OUTCOMES if words.search(text)), None)
    name = None
    if outcome in (Outcome.HIT, Outcome.SUNK):
        known = [word for word in re.findall(r"\w+", text) if word in names and len(word) > 1]
        bare = re.fullmatch(r"(hit|sunk) (\w+)[.!]?", text)
        if known:
            name = known[0]
        elif bare and (bare[2] in names or (bare[1] == "sunk" and bare[2] not in NOT_SHIP_NAMES)):
            name = bare[2]
    return Reply(outcome, name, bool(WIN.search(text)), bool(REFUSAL.search(text)))
