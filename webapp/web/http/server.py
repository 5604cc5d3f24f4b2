"""The waitress server, with enough connections for a school. Each browser keeps several open."""

import select
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

from waitress.server import TcpWSGIServer

from webapp.support.errors import CommandError
from webapp.support.settings import largest_body

MAX_CONNECTIONS = 2000
MAX_SELECTED = 500  # Without `poll`, as on Windows, `select` watches no more than 512 sockets.
IDLE_SECONDS = 15
OTHER_FILES = 32  # For each thread's database connection, and for the process itself.
FILES_PER_CONNECTION = 2  # A large request or answer waits in a temporary file.
MIN_CONNECTIONS = 4


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise CommandError(
            f"cannot listen on {host} port {port}: {cause}. Try another --port or --host"
        ) from None


def room_for_connections() -> int:
    """Raises the limit on open files if possible, and returns how many connections fit in it."""
    if sys.platform == "win32" or not hasattr(select, "poll"):
        return MAX_SELECTED
    import resource  # noqa: PLC0415 (Windows has none)

    wanted = OTHER_FILES + FILES_PER_CONNECTION * MAX_CONNECTIONS
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed, most = (wanted if each == resource.RLIM_INFINITY else each for each in limits)
    if allowed < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, most), limits[1]))
            allowed = most
    return max(MIN_CONNECTIONS, (min(allowed, wanted) - OTHER_FILES) // FILES_PER_CONNECTION)


class HttpServer(TcpWSGIServer):
    """When the server is full, it closes the longest idle connection to admit a new one."""

    active_channels: Any  # By file number. The published type stubs are wrong here.

    def __init__(
        self, app: WSGIApplication, listener: socket.socket, settings: dict[str, Any]
    ) -> None:
        host, port = listener.getsockname()[:2]
        self.url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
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
            ident=None,
            max_request_body_size=largest_body(settings),
            clear_untrusted_proxy_headers=not settings["PROXIES"],
        )

    def readable(self) -> bool:
        return super().readable() and (self._has_room or any(self._idle()))

    def handle_accept(self) -> None:
        """Accepts several connections at once, because each round of the loop visits them all."""
        if not self._has_room and (idle := list(self._idle())):
            oldest = min(idle, key=lambda channel: channel.last_activity)
            try:
                oldest.socket.recv(1, socket.MSG_PEEK)  # A new request keeps it open.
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
        """Returns the connections that have no request in progress."""
        return (channel for channel in self.active_channels.values() if not channel.requests)
