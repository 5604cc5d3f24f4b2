"""Replace the database with a backup, and keep the old database. Stop the server first."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.files import FILE_NAME
from webapp.storage.upkeep.restoring import restore
from webapp.support.errors import CommandError
from webapp.support.settings import DATA_DIR


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup; it is not changed")
    DATA_DIR.add_flag(parser)


def command(options: Namespace) -> int:
    folder = DATA_DIR.load(vars(options))
    try:
        kept = restore(options.file, folder)
    except UnavailableError as error:
        raise CommandError(f"cannot restore {options.file}: {error}") from None
    print(f"Restored {options.file} to {folder / FILE_NAME}")
    if kept:
        print(f"The database that it replaced is now {kept}")
    else:
        print("That folder had no database. If the site uses another folder, give --data-dir.")
    return 0
