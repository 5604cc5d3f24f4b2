"""Sets up the site and its HTTP server for `battleship serve`."""

import signal
import socket
from collections.abc import Callable
from typing import Any
from wsgiref.types import WSGIApplication

from webapp.storage.errors import UnavailableError
from webapp.support.errors import CommandError
from webapp.support.settings import largest_body
from webapp.web.http.server import HttpServer


def open_server(
    create_app: Callable[..., WSGIApplication], settings: dict[str, Any]
) -> tuple[HttpServer, str]:
    """Returns a server that is ready to run, and its URL. SIGTERM stops it as Ctrl-C does."""
    listener = _listen(settings["HOST"], settings["PORT"])
    try:
        app = create_app(settings)
    except UnavailableError as error:
        raise CommandError(str(error)) from None
    server = HttpServer(
        app,
        listener,
        ident=None,
        max_request_body_size=largest_body(settings),
        clear_untrusted_proxy_headers=not settings["PROXIES"],
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    host, port = listener.getsockname()[:2]
    address = f"[{host}]" if ":" in host else host
    return server, f"http://{address}:{port}/"


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise CommandError(
            f"cannot listen on {host} port {port}: {cause}. Try another --port or --host"
        ) from None
