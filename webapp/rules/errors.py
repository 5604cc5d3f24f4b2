"""The errors that the rules raise. Each message is written to be shown to a player."""

from webapp.rules.messages import Message


class RuleError(ValueError):
    """Something is not allowed by the rules, such as a shot, an answer or a layout."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class MalformedCellError(RuleError):
    """The text is not the name of a cell."""


class NoRoomError(RuleError):
    """The fleet cannot fit on the board."""


class NoLayoutFoundError(RuleError):
    """The search for a layout ran out of budget. A layout may still exist."""
