"""Secret links. Each has a kind, a target and an end."""

import hashlib
import secrets
from enum import StrEnum
from typing import Any, NamedTuple

from webapp.storage.errors import DeadLinkError
from webapp.storage.sqlite.database import Database
from webapp.storage.values import if_sound, moment, optional, text


class LinkKind(StrEnum):
    INVITATION = "invitation"
    SHARE = "share"
    CHALLENGE = "challenge"
    DEVICE = "device"
    RECOVERY = "recovery"


class DeadReason(StrEnum):
    """Why a link does not work."""

    UNKNOWN = "unknown"
    EXPIRED = "expired"
    USED = "used"
    ENDED = "ended"


class LinkTarget(NamedTuple):
    """A game, one seat of a game, or a player."""

    game: str | None = None
    side: int | None = None
    player: str | None = None


class Link(NamedTuple):
    secret: str  # As stored.
    made: float
    ends: float | None
    target: LinkTarget


# These lead to all that a player has, so only their hashes are stored.
HASHED = (LinkKind.DEVICE, LinkKind.RECOVERY)
LIFETIMES = {LinkKind.DEVICE: 10 * 60}
LIVE = (
    "kind = ? AND game IS ? AND side IS ? AND player IS ? "
    "AND ended_as IS NULL AND (ends IS NULL OR ends > ?)"
)


def _as_stored(kind: LinkKind, secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest() if kind in HASHED else secret


def _link(row: Any) -> Link:
    secret, made, ends, *target = row
    return Link(text(secret), moment(made), optional(moment, ends), LinkTarget(*target))


class Links:
    def __init__(self, database: Database) -> None:
        self._database = database

    def has(self, kind: LinkKind, secret: str) -> bool:
        """Whether it works or not."""
        sql = "SELECT 1 FROM links WHERE secret = ?"
        return self._database.row(sql, _as_stored(kind, secret)) is not None

    def make(self, kind: LinkKind, target: LinkTarget, secret: str) -> None:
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

    def ensure(self, kind: LinkKind, target: LinkTarget) -> None:
        """Make a link, unless the target has one."""
        with self._database.transaction():
            if not self.latest(kind, target):
                self.make(kind, target, secrets.token_urlsafe(16))

    def latest(self, kind: LinkKind, target: LinkTarget) -> Link | None:
        row = self._database.row(
            f"SELECT secret, made, ends FROM links WHERE {LIVE} ORDER BY made DESC",  # noqa: S608
            kind,
            *target,
            self._database.now(),
        )
        return None if row is None else if_sound(_link, (*row, *target))

    def follow(self, kind: LinkKind, secret: str) -> Link:
        """Changes nothing. Raises DeadLinkError."""
        *row, ended_as = self._database.row(
            "SELECT secret, made, ends, game, side, players.id, ended_as "
            "FROM links LEFT JOIN players ON players.id = player WHERE secret = ? AND kind = ?",
            _as_stored(kind, secret),
            kind,
        ) or (None,)
        link = if_sound(_link, row) if row and ended_as in (None, *DeadReason) else None
        if link is None or not (link.target.player if kind in HASHED else link.target.game):
            raise DeadLinkError(kind, DeadReason.UNKNOWN)
        if ended_as or (link.ends is not None and link.ends <= self._database.now()):
            raise DeadLinkError(kind, ended_as or DeadReason.EXPIRED, link.target.player)
        return link

    def use_up(self, link: Link) -> None:
        self._database.change(
            "UPDATE links SET ends = ?, ended_as = ? WHERE secret = ?",
            self._database.now(),
            DeadReason.USED,
            link.secret,
        )

    def end(self, kind: LinkKind, target: LinkTarget) -> None:
        """The rows stay until they are purged, so that a visitor can be told what happened."""
        now = self._database.now()
        self._database.change(
            f"UPDATE links SET ends = ?, ended_as = ? WHERE {LIVE}",  # noqa: S608
            now,
            DeadReason.ENDED,
            kind,
            *target,
            now,
        )
