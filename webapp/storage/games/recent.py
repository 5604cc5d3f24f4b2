"""Keeps the matches that were saved last, so that a game's next shot need not replay it."""

from collections import OrderedDict

from webapp.rules.match import Match

MOST_MATCHES = 512
LONGEST_RECORD = 2000  # Twice a classic game. A far larger game would take too much memory.


class RecentMatches:
    """The key is the whole stored record, so a match from here is never out of date."""

    def __init__(self) -> None:
        self._matches: OrderedDict[bytes, Match] = OrderedDict()

    def find(self, record: bytes) -> Match | None:
        return self._matches.get(record)

    def add(self, record: bytes, match: Match) -> None:
        if len(record) <= LONGEST_RECORD:
            self._matches[record] = match
        if len(self._matches) > MOST_MATCHES:
            self._matches.popitem(last=False)
