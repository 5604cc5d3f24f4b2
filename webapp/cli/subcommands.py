"""`battleship`, which hands over to the command that it is given."""

from collections.abc import Sequence
from importlib import import_module

from webapp import __version__
from webapp.cli.arguments import Parser

COMMANDS = ("serve", "validate", "check", "samples", "bench", "check-server", "backup", "stats")


def main(argv: Sequence[str]) -> int:
    parser = Parser(prog="battleship", description="Play, host, validate and measure Battleship.")
    parser.add_argument("--version", action="version", version=f"battleship {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    # Only the command that is named is loaded, so that `validate` does not wait for NumPy.
    for name in argv[:1] if argv and argv[0] in COMMANDS else COMMANDS:
        module = import_module(f"webapp.cli.commands.{name.replace('-', '_')}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(command=module.command)
    options = parser.parse_args(argv)
    return int(options.command(options))
