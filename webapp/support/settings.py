"""The operator's settings. Each is a flag, a BATTLESHIP_* variable and a key of `create_app`."""

import os
from argparse import ArgumentParser
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from limits import parse_many
from platformdirs import user_data_dir

from webapp.support.errors import CommandError


def _whole_number(least: int, most: int = 10**9) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.strip().isdecimal() or not least <= int(text) <= most:
            raise ValueError(f"a whole number from {least} to {most:,}")
        return int(text)

    return parse


def _rate(text: str) -> str:
    try:
        parse_many(text)
    except ValueError:
        raise ValueError("a rate such as 600/minute") from None
    return text


def _switch(text: str) -> bool:
    words = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}
    if text.lower() not in words:
        raise ValueError("on or off")
    return words[text.lower()]


def _folder(text: str) -> Path:
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (Path's raises on ~nobody)


class Setting(NamedTuple):
    name: str
    default: str
    parse: Callable[[str], Any]
    meaning: str

    @property
    def flag(self) -> str:
        return "--" + self.name.lower().replace("_", "-")

    @property
    def variable(self) -> str:
        return f"BATTLESHIP_{self.name}"

    def load(self, given: Mapping[str, Any]) -> Any:
        """Takes the value from `given`, or else from the environment, or else from the default."""
        value, variable = given.get(self.name), self.variable
        if value is None:
            # Kubernetes sets BATTLESHIP_PORT=tcp://... to describe a service of that name.
            if self.name == "PORT" and os.environ.get(variable, "")[:6] in ("", "tcp://"):
                variable = "PORT"
            value = os.environ.get(variable) or self.default
        try:
            return self.parse(str(value))
        except ValueError as wanted:
            raise CommandError(
                f"{self.flag} ({variable}) must be {wanted}, not {value!r}"
            ) from None

    def add_flag(self, parser: ArgumentParser) -> None:
        about = f"{self.meaning} (or {self.variable}; default {self.default})"
        parser.add_argument(self.flag, dest=self.name, help=about.replace("%", "%%"))


DATA_DIR = Setting(
    "DATA_DIR", user_data_dir("battleship", False), _folder, "folder of the database and the key"
)
SETTINGS = (
    Setting("HOST", "127.0.0.1", str, "address to listen on; 0.0.0.0 for all"),
    Setting("PORT", "8000", _whole_number(0, 65535), "port to listen on; 0 for any free one"),
    Setting("WORKERS", "0", _whole_number(0, 64), "worker processes; 0 for one a core, up to 4"),
    DATA_DIR,
    Setting(
        "PROXIES", "0", _whole_number(0, 9), "reverse proxies whose X-Forwarded headers to trust"
    ),
    Setting("QUEUE", "on", _switch, "the public queue for a random opponent: on or off"),
    Setting("MAX_REQUEST_KB", "4096", _whole_number(1), "largest request, in KB"),
    Setting("MAX_GAMES", "100", _whole_number(1), "games in progress for one player"),
    Setting("NEW_GAME_RATE", "600/minute;10000/day", _rate, "new games from one address"),
    Setting("COSTLY_RATE", "2400/minute", _rate, "costly pages for one address"),
    Setting("LINK_RATE", "120/minute;2000/day", _rate, "secret links made or tried, by address"),
)


def load_settings(given: Mapping[str, Any]) -> dict[str, Any]:
    return {setting.name: setting.load(given) for setting in SETTINGS}


def largest_body(settings: Mapping[str, Any]) -> int:
    """Returns the HTTP server's limit in bytes. It is above the site's, so the site can explain."""
    return int(4 * settings["MAX_REQUEST_KB"] * 1024)
