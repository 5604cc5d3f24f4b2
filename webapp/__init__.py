"""Battleship: a web game, a game-file validator and a command-line pair on one set of rules."""

from __future__ import annotations

__version__ = "2.0.0"

# Not imported from `typing`: until a command is under way, Ctrl-C would end in a traceback.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from flask import Flask


def create_app(config: Mapping[str, Any] | None = None) -> Flask:
    """Build the site. `config` overrides the settings listed in docs/hosting.md."""
    # Imported late, so that the rules and battleserver run with nothing installed.
    from webapp.web.app import build_app  # noqa: PLC0415

    return build_app(config or {})
