"""Battleship: a web game, tools for a programming course, and a contest of bots."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

__version__ = "2.0.0"

if TYPE_CHECKING:
    from flask import Flask


def create_app(config: Mapping[str, Any] | None = None) -> "Flask":
    """Builds the site. `config` overrides the settings listed in docs/hosting.md."""
    # Imported late, so that the rules and battleserver run with nothing installed.
    from webapp.web.app import build_app  # noqa: PLC0415

    return build_app(config or {})
