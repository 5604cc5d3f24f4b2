"""The operator's settings, as the flags of a command."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from webapp.storage.sqlite.files import FILE_NAME
from webapp.support.errors import CommandError
from webapp.support.settings import DATA_DIR, Setting, SettingError, load_settings


def add_setting(parser: ArgumentParser, setting: Setting) -> None:
    meaning = f"{setting.meaning} (or {setting.variable}; default {setting.default})"
    parser.add_argument(setting.flag, dest=setting.name, help=meaning.replace("%", "%%"))


def settings_of(options: Namespace) -> dict[str, Any]:
    try:
        return load_settings(vars(options))
    except SettingError as error:
        raise CommandError(str(error)) from None


def database_of(options: Namespace) -> Path:
    return Path(settings_of(options)[DATA_DIR.name], FILE_NAME)
