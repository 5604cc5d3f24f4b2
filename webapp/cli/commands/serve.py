"""Run the site."""

import logging
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from webapp.storage.sqlite.folder import open_folder
from webapp.support.settings import SETTINGS, load_settings
from webapp.web.server.supervisor import LOG_FORMAT, reserved_address, serve


def add_arguments(parser: ArgumentParser) -> None:
    for setting in SETTINGS:
        setting.add_flag(parser)


def command(options: Namespace) -> int:
    logging.basicConfig(level=logging.WARNING, format=LOG_FORMAT)
    settings = load_settings(vars(options))
    with reserved_address(settings["HOST"], settings["PORT"]) as address:
        # A problem with the folder is reported here, once, and not by every worker.
        database, _ = open_folder(settings["DATA_DIR"])
        serve(address, settings, ready=partial(_announce, *address, database.path.parent))
    return 0


def _announce(host: str, port: int, folder: Path) -> None:
    url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
    print(f"Battleship is at {url} (Ctrl-C stops it)", flush=True)
    print(f"Games are kept in {folder}", flush=True)
