"""Run the site."""

import logging
import signal
from argparse import ArgumentParser, Namespace

from webapp import create_app
from webapp.support.settings import SETTINGS, load_settings
from webapp.web.http.server import HttpServer, listen


def add_arguments(parser: ArgumentParser) -> None:
    for setting in SETTINGS:
        setting.add_flag(parser)


def command(options: Namespace) -> int:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A short queue is normal.
    settings = load_settings(vars(options))
    listener = listen(settings["HOST"], settings["PORT"])
    server = HttpServer(create_app(settings), listener, settings)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # It stops the server as Ctrl-C does.
    print(f"Battleship is at {server.url} (Ctrl-C stops it)", flush=True)
    print(f"Games are kept in {settings['DATA_DIR']}", flush=True)
    server.run()
    return 0
