"""The browsers that are linked to one player."""

from typing import NamedTuple

from webapp.storage.players.current import BrowserKind, PlayerStore
from webapp.storage.players.links import LinkKind, Links, LinkTarget
from webapp.storage.values import Timestamp, convert_or_none


class Device(NamedTuple):
    id: str
    used: float
    kind: BrowserKind


class PlayerCounts(NamedTuple):
    devices: int
    in_progress: int
    finished: int


class Devices(PlayerStore):
    def others(self) -> list[Device]:
        """Returns the player's other devices, the most recently used first."""
        sql = "SELECT id, used, browser, system FROM devices WHERE player = ? AND id != ?"
        rows = self._database.rows(
            f"{sql} ORDER BY used DESC", self._player.key, self._player.device
        )
        return [
            Device(str(device), convert_or_none(used, Timestamp) or 0, BrowserKind(*kind))
            for device, used, *kind in rows
        ]

    def counts_for(self, player: str) -> PlayerCounts:
        devices = self._database.value("SELECT count(*) FROM devices WHERE player = ?", player)
        sql = "SELECT count(*), count(finished) FROM seats WHERE player = ?"
        games, finished = self._database.row(sql, player)
        return PlayerCounts(devices, games - finished, finished)

    def unlink(self, device: str) -> None:
        """Unlinks a device, unless it is the only one, and ends the links that could bring it back.

        A device that unlinks itself leaves the recovery link working, because that link may be the
        only way back to the games.
        """
        with self._database.transaction():
            key, links = self._player.key, Links(self._database)
            if self.others():
                sql = "DELETE FROM devices WHERE id = ? AND player = ?"
                self._database.change(sql, device, key)
            # The links end even if the device has already left, because it may have kept one.
            links.end(LinkKind.DEVICE, LinkTarget(player=key))
            if device != self._player.device:
                links.end(LinkKind.RECOVERY, LinkTarget(player=key))
