"""The browsers that lead to one player."""

from typing import NamedTuple

from webapp.storage.players.current import CurrentPlayer
from webapp.storage.players.links import LinkKind, Links, LinkTarget
from webapp.storage.values import if_sound, moment


class Device(NamedTuple):
    id: str
    used: float


class PlayerCounts(NamedTuple):
    devices: int
    in_progress: int
    finished: int


class Devices:
    def __init__(self, player: CurrentPlayer) -> None:
        self._player = player
        self._database = player.database

    def others(self) -> list[Device]:
        """Last used first."""
        rows = self._database.rows(
            "SELECT id, used FROM devices WHERE player = ? AND id != ? ORDER BY used DESC",
            self._player.key,
            self._player.device,
        )
        return [Device(str(device), if_sound(moment, used) or 0) for device, used in rows]

    def counts_for(self, player: str) -> PlayerCounts:
        return PlayerCounts(
            *self._database.row(
                "SELECT (SELECT count(*) FROM devices WHERE player = ?), "
                "count(*) - count(finished), count(finished) FROM seats WHERE player = ?",
                player,
                player,
            )
        )

    def unlink(self, device: str) -> None:
        """Never the last one. Device links end too, or it could have kept a way back."""
        with self._database.transaction():
            key = self._player.key
            if self.others() and self._database.change(
                "DELETE FROM devices WHERE id = ? AND player = ?", device, key
            ):
                Links(self._database).end(LinkKind.DEVICE, LinkTarget(player=key))
