"""Makes command-line flags from the operator's settings."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from webapp.storage.sqlite.files import FILE_NAME
from webapp.support.settings import DATA_DIR, Setting, load_settings


def add_setting(parser: ArgumentParser, setting: Setting) -> None:
    meaning = f"{setting.meaning} (or {setting.variable}; default {setting.default})"
    parser.add_argument(setting.flag, dest=setting.name, help=meaning.replace("%", "%%"))


def database_of(options: Namespace) -> Path:
    return Path(load_settings(vars(options))[DATA_DIR.name], FILE_NAME)
