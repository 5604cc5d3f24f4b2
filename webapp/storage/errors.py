"""The errors that storage raises."""


class UnavailableError(Exception):
    """The database cannot be used: it is locked, full, unwritable or from a newer release."""


class NotFoundError(LookupError):
    """There is no such game, or it is not this player's."""


class StaleError(Exception):
    """The game changed after it was read, so the write was not made."""


class DamagedRecordError(Exception):
    """One record cannot be read. Other records are not affected."""


class TooManyGamesError(Exception):
    """The player is at the limit of games in progress."""


class DeadLinkError(Exception):
    """A secret link is unknown, expired, used or ended."""

    def __init__(self, kind: str, reason: str, player: str | None = None) -> None:
        super().__init__(kind, reason)
        self.kind, self.reason, self.player = kind, reason, player
