"""Secret links. Each has a kind, a target and an end."""

import hashlib
import secrets
from enum import StrEnum
from typing import NamedTuple

from webapp.storage.database import Database
from webapp.storage.errors import DeadLinkError


class Kind(StrEnum):
    INVITATION = "invitation"
    SHARE = "share"
    CHALLENGE = "challenge"
    DEVICE = "device"
    RECOVERY = "recovery"


class Fate(StrEnum):
    """Why a link does not work."""

    UNKNOWN = "unknown"
    EXPIRED = "expired"
    USED = "used"
    ENDED = "ended"


class Target(NamedTuple):
    """A game, one seat of a game, or a player."""

    game: str | None = None
    side: int | None = None
    player: str | None = None


class Link(NamedTuple):
    secret: str  # As stored.
    made: float
    ends: float | None
    target: Target


# These lead to all that a player has, so only their hashes are stored.
HASHED = (Kind.DEVICE, Kind.RECOVERY)
LIFETIMES = {Kind.DEVICE: 10 * 60}
LIVE = (
    "kind = ? AND game IS ? AND side IS ? AND player IS ? "
    "AND ended_as IS NULL AND (ends IS NULL OR ends > ?)"
)


def _as_stored(kind: Kind, secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest() if kind in HASHED else secret


class Links:
    def __init__(self, database: Database) -> None:
        self._database = database

    def has(self, kind: Kind, secret: str) -> bool:
        """Whether it works or not."""
        sql = "SELECT 1 FROM links WHERE secret = ?"
        return self._database.row(sql, _as_stored(kind, secret)) is not None

    def make(self, kind: Kind, target: Target, secret: str) -> None:
        now, lifetime = self._database.now(), LIFETIMES.get(kind)
        self._database.change(
            "INSERT INTO links (secret, kind, game, side, player, made, ends) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            _as_stored(kind, secret),
            kind,
            *target,
            now,
            lifetime and now + lifetime,
        )

    def keep_open(self, kind: Kind, target: Target) -> None:
        """Make a link, unless the target has one."""
        with self._database.transaction():
            if not self.latest(kind, target):
                self.make(kind, target, secrets.token_urlsafe(16))

    def latest(self, kind: Kind, target: Target) -> Link | None:
        row = self._database.row(
            f"SELECT secret, made, ends FROM links WHERE {LIVE} ORDER BY made DESC",  # noqa: S608
            kind,
            *target,
            self._database.now(),
        )
        return None if row is None else Link(row[0], row[1], row[2], target)

    def follow(self, kind: Kind, secret: str) -> Link:
        """Changes nothing. Raises DeadLinkError."""
        stored = _as_stored(kind, secret)
        row = self._database.row(
            "SELECT made, ends, ended_as, game, side, player FROM links "
            "WHERE secret = ? AND kind = ?",
            stored,
            kind,
        )
        if row is None:
            raise DeadLinkError(kind, Fate.UNKNOWN)
        made, ends, ended_as, *target = row
        if ended_as or (ends is not None and ends <= self._database.now()):
            raise DeadLinkError(kind, ended_as or Fate.EXPIRED, Target(*target).player)
        return Link(stored, made, ends, Target(*target))

    def use_up(self, link: Link) -> None:
        self._database.change(
            "UPDATE links SET ends = ?, ended_as = ? WHERE secret = ?",
            self._database.now(),
            Fate.USED,
            link.secret,
        )

    def end(self, kind: Kind, target: Target) -> None:
        """The rows stay until they are purged, so that a visitor can be told what happened."""
        now = self._database.now()
        self._database.change(
            f"UPDATE links SET ends = ?, ended_as = ? WHERE {LIVE}",  # noqa: S608
            now,
            Fate.ENDED,
            kind,
            *target,
            now,
        )
