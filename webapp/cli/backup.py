"""Copy the database, safely, while games go on."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from webapp.cli.common import CommandError
from webapp.cli.serve import add_setting
from webapp.settings import DATA_DIR, SettingError, load_settings
from webapp.storage.database import Database
from webapp.storage.errors import UnavailableError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the copy; it must not exist yet")
    add_setting(parser, DATA_DIR)


def command(options: Namespace) -> int:
    try:
        database = Database(load_settings(vars(options))[DATA_DIR.name])
        if not database.path.exists():
            raise CommandError(f"there is no database at {database.path}; check --data-dir")
        if options.file.exists():
            raise CommandError(f"{options.file} already exists; choose a new name")
        database.back_up(options.file)
    except (SettingError, UnavailableError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise CommandError(f"cannot back up to {options.file}: {cause}") from None
    print(f"Backed up to {options.file}")
    return 0
