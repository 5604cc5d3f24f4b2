"""Reads TOML that a person has typed."""

import re
import tomllib
from typing import Any

MAX_QUOTED = 80


class TomlError(ValueError):
    """Its message quotes the line that is wrong."""


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        found = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(found[1]) - 1] if found else text.strip().rpartition("\n")[2]
        raise TomlError(f"{line.strip()[:MAX_QUOTED]!r} is not TOML: {error}") from None
