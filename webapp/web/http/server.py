"""Waitress, with room for a school. Browsers keep several idle connections each."""

import select
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

from waitress.server import TcpWSGIServer

MOST_CONNECTIONS = 2000
MOST_SELECTED = 500  # Without `poll`, as on Windows, `select` watches no more than 512 sockets.
IDLE_SECONDS = 15
OTHER_FILES = 32  # The database's, for each thread, and the process's own.
FILES_PER_CONNECTION = 2  # A large request or answer waits in a temporary file.
FEWEST_CONNECTIONS = 4


def room_for_connections() -> int:
    """As many as the process may open files for, once it has asked for more."""
    if sys.platform == "win32" or not hasattr(select, "poll"):
        return MOST_SELECTED
    import resource  # noqa: PLC0415 (Windows has none)

    wanted = OTHER_FILES + FILES_PER_CONNECTION * MOST_CONNECTIONS
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed, most = (wanted if each == resource.RLIM_INFINITY else each for each in limits)
    if allowed < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, most), limits[1]))
            allowed = most
    return max(FEWEST_CONNECTIONS, (min(allowed, wanted) - OTHER_FILES) // FILES_PER_CONNECTION)


class HttpServer(TcpWSGIServer):
    """When it is full, the connection that has been idle longest gives way to the newcomer."""

    active_channels: Any  # By file number. The published stubs have it wrong.

    def __init__(self, app: WSGIApplication, listener: socket.socket, **settings: Any) -> None:
        self._room = room_for_connections()
        super().__init__(
            app,
            _sock=listener,
            bind_socket=False,
            sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
            connection_limit=sys.maxsize,  # At its limit, waitress would stop listening.
            asyncore_use_poll=True,
            channel_timeout=IDLE_SECONDS,
            cleanup_interval=1,
            **settings,
        )

    def readable(self) -> bool:
        return super().readable() and (self._has_room or any(self._idle()))

    def handle_accept(self) -> None:
        """Several at a time, since each round of the loop visits every connection."""
        if not self._has_room and (idle := list(self._idle())):
            oldest = min(idle, key=lambda channel: channel.last_activity)
            try:
                oldest.socket.recv(1, socket.MSG_PEEK)  # If it has just spoken, it is heard first.
            except OSError:
                oldest.handle_close()
        while self._has_room:
            before = len(self.active_channels)
            super().handle_accept()
            if len(self.active_channels) == before:
                return

    @property
    def _has_room(self) -> bool:
        return len(self.active_channels) < self._room

    def _idle(self) -> Iterator[Any]:
        """Those with no request being answered."""
        return (channel for channel in self.active_channels.values() if not channel.requests)
