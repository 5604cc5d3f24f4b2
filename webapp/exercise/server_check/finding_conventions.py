"""Finds how a server reads positions, by trying the few conventions that there are."""

from webapp.exercise.conventions import (
    PLACING_CONVENTIONS,
    SHOT_CONVENTIONS,
    STANDARD,
    Convention,
)
from webapp.exercise.server_check.conversation import Conversation
from webapp.exercise.server_check.known_fleet import AT_RANDOM, FLEET, PLACED, has_its_shape
from webapp.exercise.server_check.server_under_test import ServerUnderTest
from webapp.rules.shots import Outcome

SEPARATORS = (" ", ", ")  # The exercise's example and its text differ on this.
# A shot at this cell falls in water if the server reads it by any other convention.
TELLING_CELL = FLEET[-1].start


def adopt_conventions(server: ServerUnderTest) -> None:
    """Sets the server's conventions. Where none fits, the exercise's own stays."""
    _adopt_placing(server)
    _adopt_sizing(server)
    _adopt_shooting(server)


def _adopt_placing(server: ServerUnderTest) -> None:
    for server.placing in PLACING_CONVENTIONS:
        shown = server.show(PLACED)
        if has_its_shape(shown.board):
            return
        if shown.status is None:  # Each further try would wait as long.
            break
    server.placing = STANDARD


def _adopt_sizing(server: ServerUnderTest) -> None:
    for flags in (PLACED, AT_RANDOM):
        if board := server.show(flags.replace("--size=10,10", "--size=10,12")).board:
            server.sizing = Convention(swapped=list(map(len, board)) == [12] * 10)
            return
    if not server.show(PLACED).board:
        server.takes_size = not server.show(PLACED.removeprefix("--size=10,10 ")).board


def _adopt_shooting(server: ServerUnderTest) -> None:
    for server.separator in SEPARATORS:
        with server.start(f"{PLACED} --play") as program:
            conversation = Conversation(program, server, [])
            for server.shooting in SHOT_CONVENTIONS:
                if not (outcome := conversation.ask(server.shot(TELLING_CELL))):
                    break
                server.prompts = server.prompts or conversation.prompts()
                if outcome is not Outcome.MISS:
                    return
        server.shooting = STANDARD
        if server.prompts:
            return
    server.separator = SEPARATORS[0]
