"""Run the site."""

import logging
import signal
import socket
from argparse import ArgumentParser, Namespace

from waitress.server import create_server

from webapp import create_app
from webapp.cli.common import CommandError
from webapp.settings import SETTINGS, Setting, SettingError, load_settings
from webapp.storage.errors import UnavailableError

# Browsers keep several idle connections each; waitress's default of 100 is one class's worth.
CONNECTIONS = 500


def add_setting(parser: ArgumentParser, setting: Setting) -> None:
    parser.add_argument(
        setting.flag,
        dest=setting.name,
        help=f"{setting.meaning} (or {setting.variable}; default {setting.default})".replace(
            "%", "%%"
        ),
    )


def add_arguments(parser: ArgumentParser) -> None:
    for setting in SETTINGS:
        add_setting(parser, setting)


def command(options: Namespace) -> int:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A short queue is no news.
    try:
        settings = load_settings(vars(options))
        listener = _listen(settings["HOST"], settings["PORT"])
        app = create_app(settings)
    except (SettingError, UnavailableError) as error:
        raise CommandError(str(error)) from None
    server = create_server(
        app,
        sockets=[listener],
        ident=None,
        connection_limit=CONNECTIONS,
        # Above the app's own limit, so that a request a little too large gets the site's page.
        max_request_body_size=4 * app.config["MAX_CONTENT_LENGTH"],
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
