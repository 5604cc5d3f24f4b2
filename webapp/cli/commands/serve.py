"""Run the site."""

import logging
import signal
import socket
from argparse import ArgumentParser, Namespace

from webapp import create_app
from webapp.cli.setting_flags import add_setting, settings_of
from webapp.storage.errors import UnavailableError
from webapp.support.errors import CommandError
from webapp.support.settings import SETTINGS, largest_body
from webapp.web.http.server import HttpServer


def add_arguments(parser: ArgumentParser) -> None:
    for setting in SETTINGS:
        add_setting(parser, setting)


def command(options: Namespace) -> int:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A short queue is no news.
    settings = settings_of(options)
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
    print(f"Battleship is at http://{address}:{port}/ (Ctrl-C stops it)", flush=True)
    print(f"Games are kept in {settings['DATA_DIR']}", flush=True)
    server.run()
    return 0


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise CommandError(
            f"cannot listen on {host} port {port}: {cause}. Try another --port or --host"
        ) from None
