"""The three entry points. Each returns its exit code, and imports only the command that it runs."""

import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module

from webapp import __version__
from webapp.cli.exits import run_and_report_errors

COMMANDS = (
    "serve",
    "validate",
    "starter",
    "check",
    "samples",
    "contest",
    "bench",
    "check-server",
    "backup",
    "restore",
    "prune",
    "stats",
)
DESCRIPTION = "Play, host, validate and measure Battleship."


def battleship(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    return run_and_report_errors("battleship", lambda: _run_subcommand(words))


def battleserver(argv: Sequence[str] | None = None) -> int:
    return run_and_report_errors("battleserver", lambda: _run_program("battleserver", argv))


def battleplayer(argv: Sequence[str] | None = None) -> int:
    return run_and_report_errors("battleplayer", lambda: _run_program("battleplayer", argv))


def _run_subcommand(argv: Sequence[str]) -> int:
    parser = ArgumentParser("battleship", description=DESCRIPTION, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"battleship {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    # Only the chosen command is imported, so that `validate` does not wait for NumPy or Flask.
    names = argv[:1] if argv and argv[0] in COMMANDS else COMMANDS
    for name in names:
        module = import_module(f"webapp.cli.commands.{name.replace('-', '_')}")
        about = module.__doc__
        command = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        command.formatter_class = RawDescriptionHelpFormatter
        module.add_arguments(command)
        command.set_defaults(command=module.command)
    options = parser.parse_args(argv)
    return int(options.command(options))


def _run_program(name: str, argv: Sequence[str] | None) -> int:
    module = import_module(f"webapp.cli.commands.{name}")
    parser = ArgumentParser(name, description=module.__doc__, allow_abbrev=False)
    parser.formatter_class = RawDescriptionHelpFormatter
    module.add_arguments(parser)
    return int(module.command(parser.parse_args(argv)))
