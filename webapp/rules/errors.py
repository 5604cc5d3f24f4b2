"""The errors that the rules raise. Each message is written to be shown to a player."""


class RuleError(ValueError):
    """The base class for everything that the rules do not allow."""


class MalformedCellError(RuleError):
    """The text is not the name of a cell."""


class IllegalShotError(RuleError):
    """The shot is not allowed, at this cell or at this time."""


class NoRoomError(RuleError):
    """The fleet cannot fit on the board."""


class NoLayoutFoundError(RuleError):
    """The search for a layout ran out of budget. A layout may still exist."""


class ImpossibleAnswerError(RuleError):
    """No fleet could give this answer to a shot."""
