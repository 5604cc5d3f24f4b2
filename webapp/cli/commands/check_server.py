"""Try your own battleserver from outside. This is no sandbox: for others' code, use `contest`.

Exits 0 if every point passes, 1 if any fails, 2 if the command cannot be started.
"""

import os
from argparse import ArgumentParser, Namespace

from webapp.cli.arguments import add_timeout
from webapp.exercise.launching import server_arguments, split_command
from webapp.exercise.server_check.server_under_test import ServerUnderTest
from webapp.exercise.server_check.verdicts import CHECKS, judge_server
from webapp.support.errors import FAILED
from webapp.support.processes import Program, supervised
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
    program = [*server_arguments(words[0]), *words[1:]]
    server = ServerUnderTest(words, lambda flags: Program([*program, *flags]), options.timeout)
    passed = 0
    with supervised():
        for verdict in judge_server(server):
            print(*map(printable, verdict.lines()), sep="\n", flush=True)
            passed += verdict.is_perfect
    print(f"{passed} of {len(CHECKS)} points pass.")
    return 0 if passed == len(CHECKS) else FAILED
