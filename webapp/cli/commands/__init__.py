"""One file for each command, with `add_arguments(parser)` and `command(options) -> int`.

The file's docstring is its help. List a new `battleship` command in COMMANDS, in cli/main.py.
"""
