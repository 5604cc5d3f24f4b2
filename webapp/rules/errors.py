"""The errors that the rules raise. Each message is written to be shown to a player."""


class RuleError(ValueError):
    """Something is not allowed by the rules, such as a shot, an answer or a layout."""


class MalformedCellError(RuleError):
    """The text is not the name of a cell."""


class NoRoomError(RuleError):
    """The fleet cannot fit on the board."""


class NoLayoutFoundError(RuleError):
    """The search for a layout ran out of budget. A layout may still exist."""
