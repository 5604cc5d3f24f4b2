"""The `battleship` command."""

import sys
from collections.abc import Sequence
from importlib import import_module

from webapp.cli.common import Parser, run

COMMANDS = ("serve", "validate", "check", "samples", "bench", "check-server", "backup")


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = Parser(prog="battleship", description="Play, host, validate and measure Battleship.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    # Only the command that is named is loaded, so that `validate` does not wait for NumPy.
    for name in argv[:1] if argv and argv[0] in COMMANDS else COMMANDS:
        module = import_module(f"webapp.cli.{name.replace('-', '_')}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(command=module.command)
    return run(parser, lambda options: int(options.command(options)), argv)
