"""Starts `battleserver`."""

from collections.abc import Sequence

from webapp.cli.exits import run


def main(argv: Sequence[str] | None = None) -> int:
    return run("battleserver", "webapp.exercise.server", argv)
