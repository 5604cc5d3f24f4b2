"""Copy the database to a new file, or into a folder, while the site is running."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from webapp.cli.arguments import positive
from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.files import FILE_NAME
from webapp.storage.upkeep.backups import back_up, back_up_to_folder
from webapp.support.errors import CommandError
from webapp.support.settings import DATA_DIR


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("target", metavar="FILE|FOLDER", help="a new file, or a folder of backups")
    add("--keep", type=positive, metavar="N", help="keep only this database's last N in the folder")
    DATA_DIR.add_flag(parser)


def command(options: Namespace) -> int:
    source = DATA_DIR.load(vars(options)) / FILE_NAME
    target, removed = Path(options.target), list[Path]()
    try:
        if target.exists() and not target.is_dir():
            raise CommandError(f"{target} already exists; choose a new name")
        if options.keep or target.is_dir() or options.target.endswith(("/", os.sep)):
            target, removed = back_up_to_folder(source, target, options.keep)
        else:
            back_up(source, target)
    except (UnavailableError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise CommandError(f"cannot back up to {target}: {cause}") from None
    print(f"Backed up to {target}")
    for path in removed:
        print(f"Removed {path}")
    return 0
