"""Run the site."""

import logging
from argparse import ArgumentParser, Namespace

from webapp import create_app
from webapp.cli.setting_flags import add_setting
from webapp.support.settings import SETTINGS, load_settings
from webapp.web.http.serving import open_server


def add_arguments(parser: ArgumentParser) -> None:
    for setting in SETTINGS:
        add_setting(parser, setting)


def command(options: Namespace) -> int:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A short queue is normal.
    settings = load_settings(vars(options))
    server, url = open_server(create_app, settings)
    print(f"Battleship is at {url} (Ctrl-C stops it)", flush=True)
    print(f"Games are kept in {settings['DATA_DIR']}", flush=True)
    server.run()
    return 0
