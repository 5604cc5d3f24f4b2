"""The entry point of `battleplayer`."""

# ruff: noqa: PLC0415

from collections.abc import Sequence

from webapp.cli.exits import run_and_report_errors


def main(argv: Sequence[str] | None = None) -> int:
    return run_and_report_errors("battleplayer", lambda: _run(argv))


def _run(argv: Sequence[str] | None) -> int:
    from argparse import ArgumentParser

    from webapp.cli.arguments import PARSER_OPTIONS, parse_arguments
    from webapp.cli.commands import battleplayer

    parser = ArgumentParser("battleplayer", description=battleplayer.__doc__, **PARSER_OPTIONS)
    battleplayer.add_arguments(parser)
    return battleplayer.command(parse_arguments(parser, argv))
