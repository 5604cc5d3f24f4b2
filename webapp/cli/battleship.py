"""The entry point of `battleship`, and the list of its commands."""

# ruff: noqa: PLC0415

import sys
from collections.abc import Sequence
from importlib import import_module

from webapp import __version__
from webapp.cli.exits import run_and_report_errors

COMMANDS = ("serve", "validate", "check", "samples", "bench", "check-server", "backup", "stats")
DESCRIPTION = "Play, host, validate and measure Battleship."


def main(argv: Sequence[str] | None = None) -> int:
    return run_and_report_errors("battleship", lambda: _run(sys.argv[1:] if argv is None else argv))


def _run(argv: Sequence[str]) -> int:
    from argparse import ArgumentParser

    from webapp.cli.arguments import PARSER_OPTIONS, parse_arguments

    parser = ArgumentParser("battleship", description=DESCRIPTION, **PARSER_OPTIONS)
    parser.add_argument("--version", action="version", version=f"battleship {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    # Only the chosen command is imported, so that `validate` does not wait for NumPy or Flask.
    names = argv[:1] if argv and argv[0] in COMMANDS else COMMANDS
    for name in names:
        module = import_module(f"webapp.cli.commands.{name.replace('-', '_')}")
        about = module.__doc__
        command = commands.add_parser(name, help=about, description=about, **PARSER_OPTIONS)
        module.add_arguments(command)
        command.set_defaults(command=module.command)
    options = parse_arguments(parser, argv)
    return int(options.command(options))
