"""Reads a team's members from its AUTHORS file."""

import re

MAX_MEMBERS, MAX_NAME = 12, 60
HEADING = re.compile(r"^\s*#+ .*$|^.*\n\s*(?:===+|---+)\s*$|^.*:\s*$", re.MULTILINE)
LINK = re.compile(r"\[([^][]*)\]\([^()]*\)")
# A bullet, a label such as "Members:", an address, a remark in brackets, or emphasis.
DECORATION = re.compile(
    r"^\s*(?:[-*+•]|\d+[.)])\s|^\s*(?:authors?|members?)\s*:|<[^<>]*>|\([^()]*\)"
    r"|https?:\S*|\b[\w.+-]+@\S+|\*",
    re.IGNORECASE,
)


def members_in(text: str) -> list[str]:
    """
    >>> members_in("# Team\\n* [Ann Li](https://example.org)\\nBo Ek <bo@example.org>, Cy Day")
    ['Ann Li', 'Bo Ek', 'Cy Day']
    """
    lines = HEADING.sub("", "\n".join(text.splitlines())).splitlines()
    plain = (DECORATION.sub("", LINK.sub(r"\1", line)) for line in lines)
    names = (" ".join(name.split()).strip("-: ") for line in plain for name in line.split(","))
    return [name[:MAX_NAME] for name in names if name][:MAX_MEMBERS]
