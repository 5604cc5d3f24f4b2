"""Secret links. Each link has a kind and a target, and can expire or be ended."""

import hashlib
import secrets
from enum import StrEnum
from typing import NamedTuple

from webapp.storage.errors import DeadLinkError
from webapp.storage.sqlite.database import Database
from webapp.storage.values import Timestamp, convert_or_none


class LinkKind(StrEnum):
    INVITATION = "invitation"
    SHARE = "share"
    CHALLENGE = "challenge"
    WATCH = "watch"
    DEVICE = "device"
    RECOVERY = "recovery"


class DeadReason(StrEnum):
    """The reason why a link does not work."""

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
    secret: str  # For the kinds in `HASHED`, this is the hash.
    made: Timestamp
    ends: Timestamp | None
    target: LinkTarget
    made_by: str | None = None  # A device. Only `latest` reads it.


# These links give access to all of a player's data, so only their hashes are stored.
HASHED = (LinkKind.DEVICE, LinkKind.RECOVERY)
LIFETIMES = {LinkKind.DEVICE: 10 * 60}
LIVE = (
    "kind = ? AND game IS ? AND side IS ? AND player IS ? "
    "AND ended_as IS NULL AND (ends IS NULL OR ends > ?)"
)


def _as_stored(kind: LinkKind, secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest() if kind in HASHED else secret


class Links:
    def __init__(self, database: Database) -> None:
        self._database = database

    def make(self, kind: LinkKind, target: LinkTarget, secret: str, made_by: str = "") -> None:
        now = self._database.now()
        ends = now + LIFETIMES[kind] if kind in LIFETIMES else None
        stored = _as_stored(kind, secret)
        self._database.insert(
            "links",
            secret=stored,
            kind=kind,
            made=now,
            ends=ends,
            made_by=made_by,
            **target._asdict(),
        )

    def ensure(self, kind: LinkKind, target: LinkTarget) -> None:
        """Makes a link, unless the target already has a working link of this kind."""
        with self._database.transaction():
            if not self.latest(kind, target):
                self.make(kind, target, secrets.token_urlsafe(16))

    def latest(self, kind: LinkKind, target: LinkTarget) -> Link | None:
        """Returns the target's newest working link of this kind."""
        sql = f"SELECT secret, made, ends, made_by FROM links WHERE {LIVE}"  # noqa: S608
        row = self._database.row(f"{sql} ORDER BY made DESC", kind, *target, self._database.now())
        if row is None:
            return None
        secret, made, ends, made_by = row
        return convert_or_none((secret, made, ends, target, made_by), Link)

    def follow(self, kind: LinkKind, secret: str) -> Link:
        """Returns the link without using it up. Raises DeadLinkError if it does not work."""
        row = self._database.row(
            "SELECT secret, made, ends, game, side, players.id, ended_as "
            "FROM links LEFT JOIN players ON players.id = player WHERE secret = ? AND kind = ?",
            _as_stored(kind, secret),
            kind,
        )
        if row is None:
            raise DeadLinkError(kind, DeadReason.UNKNOWN)
        stored, made, ends, game, side, player, ended_as = row
        link = convert_or_none((stored, made, ends, (game, side, player)), Link)
        has_target = player if kind in HASHED else game
        if link is None or not has_target or ended_as not in (None, *DeadReason):
            raise DeadLinkError(kind, DeadReason.UNKNOWN)
        if ended_as or (ends is not None and ends <= self._database.now()):
            raise DeadLinkError(kind, ended_as or DeadReason.EXPIRED, player)
        return link

    def use_up(self, link: Link) -> None:
        sql = "UPDATE links SET ends = ?, ended_as = ? WHERE secret = ?"
        self._database.change(sql, self._database.now(), DeadReason.USED, link.secret)

    def end(self, kind: LinkKind, target: LinkTarget) -> None:
        """Ends the target's links. Their rows stay, so that a visitor can be told what happened."""
        now = self._database.now()
        sql = f"UPDATE links SET ends = ?, ended_as = ? WHERE {LIVE}"  # noqa: S608
        self._database.change(sql, now, DeadReason.ENDED, kind, *target, now)
