"""What the rules refuse. Each message is written to be shown to a player."""


class RuleError(ValueError):
    """Anything that the rules refuse."""


class MalformedCellError(RuleError):
    """Text that does not name a cell."""


class IllegalShotError(RuleError):
    """A cell that may not be fired at, or not now."""


class NoRoomError(RuleError):
    """The fleet is proven not to fit."""


class NoLayoutFoundError(RuleError):
    """The search for a layout ran out of budget. One may still exist."""


class ImpossibleAnswerError(RuleError):
    """An answer to a shot that no fleet could give."""
