"""Starts `battleship`."""

from collections.abc import Sequence

from webapp.cli.exits import run


def main(argv: Sequence[str] | None = None) -> int:
    return run("battleship", "webapp.cli.subcommands", argv)
