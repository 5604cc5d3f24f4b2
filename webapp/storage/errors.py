"""What can go wrong with stored things."""


class UnavailableError(Exception):
    """The database cannot be used: it is locked, full, unwritable or from a newer release."""


class NotFoundError(LookupError):
    """There is no such game, or it is not this player's."""


class StaleError(Exception):
    """The game changed after it was read, so the write was not made."""


class DamagedRecordError(Exception):
    """One record cannot be read. The others are not affected."""


class TooManyGamesError(Exception):
    """The player is at the limit of games in progress."""


class DeadLinkError(Exception):
    """A secret link leads nowhere."""

    def __init__(self, kind: str, fate: str, player: str | None = None) -> None:
        super().__init__(kind, fate)
        self.kind, self.reason, self.player = kind, fate, player
