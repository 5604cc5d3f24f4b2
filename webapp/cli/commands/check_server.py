"""Try a team's battleserver from outside. This runs their code, and is no sandbox.

Exits 0 if every point passes, 1 if any fails, 2 if the command cannot be started.
"""

import os
from argparse import ArgumentParser, Namespace

from webapp.cli.arguments import add_timeout
from webapp.exercise.launching import split_command
from webapp.exercise.server_check.checks import Inspection
from webapp.exercise.server_check.server_under_test import FaultError, Subject
from webapp.support.processes import supervised
from webapp.support.terminal import printable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="+",
        metavar="COMMAND",
        help="without the exercise's flags, such as team/battleserver.py or 'java -jar ours.jar'",
    )
    add_timeout(parser, "a board or an answer")


def command(options: Namespace) -> int:
    words = options.words
    if len(words) == 1 and not os.path.isfile(words[0]):  # noqa: PTH113 (Path's can raise)
        words = split_command(words[0], "the command")
    points, passed = Inspection(Subject(words, options.timeout)).points, 0
    with supervised():
        for name, check in points.items():
            try:
                check()
            except FaultError as fault:
                print(f"FAIL  {name}")
                for line in fault.lines():
                    print(f"      {printable(line)}", flush=True)
            else:
                print(f"pass  {name}", flush=True)
                passed += 1
    print(f"{passed} of {len(points)} points pass.")
    return int(passed < len(points))
