"""Run the site."""

import logging
from argparse import ArgumentParser, Namespace

from webapp.storage.sqlite.folder import open_folder
from webapp.support.settings import SETTINGS, load_settings
from webapp.web.server.supervisor import LOG_FORMAT, free_address, serve


def add_arguments(parser: ArgumentParser) -> None:
    for setting in SETTINGS:
        setting.add_flag(parser)


def command(options: Namespace) -> int:
    logging.basicConfig(level=logging.WARNING, format=LOG_FORMAT)
    settings = load_settings(vars(options))
    host, port = free_address(settings["HOST"], settings["PORT"])
    # A problem with the folder is reported here, once, and not by every worker.
    database, _ = open_folder(settings["DATA_DIR"])

    def ready() -> None:
        url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
        print(f"Battleship is at {url} (Ctrl-C stops it)", flush=True)
        print(f"Games are kept in {database.path.parent}", flush=True)

    serve((host, port), settings, ready)
    return 0
