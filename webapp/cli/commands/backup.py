"""Copy the database, safely, while games go on."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.files import FILE_NAME
from webapp.storage.upkeep.backups import back_up
from webapp.support.errors import CommandError
from webapp.support.settings import DATA_DIR, load_settings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the copy; it must not exist yet")
    DATA_DIR.add_flag(parser)


def command(options: Namespace) -> int:
    try:
        if options.file.exists():
            raise CommandError(f"{options.file} already exists; choose a new name")
        back_up(load_settings(vars(options))["DATA_DIR"] / FILE_NAME, options.file)
    except (UnavailableError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise CommandError(f"cannot back up to {options.file}: {cause}") from None
    print(f"Backed up to {options.file}")
    return 0
