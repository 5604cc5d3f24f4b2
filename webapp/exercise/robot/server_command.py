"""Reads the board and the fleet from a server's command, and adds the flags that it needs."""

from argparse import ArgumentError, ArgumentParser
from dataclasses import dataclass
from pathlib import Path
from random import Random

from webapp.exercise import board_flags, launching
from webapp.exercise.board_flags import DEFAULT_SIZE, SHIPS
from webapp.rules.ruleset import Rules
from webapp.support.errors import CommandError

MAX_CELLS = 40_000


@dataclass(frozen=True)
class ServerCommand:
    words: list[str]
    rules: Rules
    takes_seed: bool  # True for our own server, if its command has no --seed.

    def arguments(self, rng: Random) -> list[str]:
        """Adds a seed for this game, so that the player's --seed also repeats the boards."""
        seed = rng.getrandbits(32)
        return [*self.words, f"--seed={seed}"] if self.takes_seed else self.words


def read_command(text: str | None, size: tuple[int, int] | None) -> ServerCommand:
    text = "battleserver --random" if text is None else text
    program, *flags = launching.split_command(text, "--server-command")
    parser = ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    board_flags.add_board_flags(parser)
    parser.add_argument("--seed")
    try:
        board, _ = parser.parse_known_args(flags)
    except ArgumentError as error:
        raise CommandError(f"in --server-command, {error} (see --help)") from None

    if board.file is not None:
        rules, _ = board_flags.board_of_file(board.file)
    else:
        named = tuple(board_flags.ship_flags(board))
        width, height = board.size or size or DEFAULT_SIZE
        rules = Rules(width, height, SHIPS if board.random else named or SHIPS)
        if size and not board.size:
            flags.append("--size={},{}".format(*size))
    if size and size != (rules.width, rules.height):
        raise CommandError(f"--size differs from the server's {rules.width},{rules.height}")
    if rules.width * rules.height > MAX_CELLS:
        raise CommandError(f"the player's limit is {MAX_CELLS:,} cells, such as 200,200")

    ours = launching.is_our_server(program)
    if ours and board.file is None and not board.random and not named:
        flags.append("--random")  # The robot expects the five classic ships.
    if "--play" not in flags:
        flags.append("--play")
    # The command may also be `python battleserver.py`.
    scripted = any(launching.is_our_script(Path(word)) for word in flags[:2])
    takes_seed = (ours or scripted) and board.seed is None
    return ServerCommand([*launching.server_arguments(program), *flags], rules, takes_seed)
