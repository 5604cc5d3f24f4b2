"""The `battleship` command."""

from collections.abc import Sequence

from webapp.cli import backup, bench, serve, validate
from webapp.cli.common import Parser, run

COMMANDS = {"serve": serve, "validate": validate, "bench": bench, "backup": backup}


def main(argv: Sequence[str] | None = None) -> int:
    parser = Parser(prog="battleship", description="Play, host, validate and measure Battleship.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(command=module.command)
    return run(parser, lambda options: int(options.command(options)), argv)
