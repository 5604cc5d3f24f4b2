"""Try a team's battleserver from outside. This runs their code, and is no sandbox.

Exits 0 if every point passes, 1 if any fails, 2 if the command cannot be started.
"""

import os
from argparse import ArgumentParser, Namespace

from webapp.cli.arguments import add_timeout
from webapp.exercise.launching import split_command
from webapp.exercise.server_check.checks import ServerChecks
from webapp.exercise.server_check.server_under_test import CheckFailedError, ServerUnderTest
from webapp.support.errors import FAILED
from webapp.support.processes import supervised
from webapp.support.terminal import printable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="+",
        metavar="COMMAND",
        help="without the exercise's flags, such as team/battleserver.py or 'java -jar ours.jar'",
    )
    add_timeout(parser.add_argument, "a board or an answer")


def command(options: Namespace) -> int:
    words = options.words
    if len(words) == 1 and not os.path.isfile(words[0]):  # noqa: PTH113 (Path's can raise)
        words = split_command(words[0], "the command")
    checks = ServerChecks(ServerUnderTest(words, options.timeout)).by_name
    passed = 0
    with supervised():
        for name, check in checks.items():
            try:
                check()
            except CheckFailedError as failure:
                print(f"FAIL  {name}")
                for line in failure.lines():
                    print(f"      {printable(line)}", flush=True)
            else:
                print(f"pass  {name}", flush=True)
                passed += 1
    print(f"{passed} of {len(checks)} points pass.")
    return 0 if passed == len(checks) else FAILED
