"""What a server's command line says about the game, and how to start it."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

from webapp.cli.arguments import Parser
from webapp.exercise.board_flags import DEFAULT_SIZE, SHIPS, add_board_flags, board_of_file
from webapp.exercise.launching import is_our_script, is_our_server, split_command, to_start_server
from webapp.rules.ruleset import Rules
from webapp.support.errors import CommandError

MAX_CELLS = 40_000


@dataclass(frozen=True)
class Command:
    words: list[str]
    rules: Rules
    takes_seed: bool  # It is our server, and has no seed of its own.

    def arguments(self, rng: Random) -> list[str]:
        """A seed for each game, so that the player's --seed repeats the boards too."""
        seed = rng.getrandbits(32)
        return [*self.words, f"--seed={seed}"] if self.takes_seed else self.words


def read_command(text: str | None, size: tuple[int, int] | None) -> Command:
    text = "battleserver --random" if text is None else text
    program, *flags = split_command(text, "--server-command")
    parser = Parser(add_help=False)
    add_board_flags(parser)
    parser.add_argument("--seed")
    try:
        board, _ = parser.parse_known_args(flags)
    except CommandError as error:
        raise CommandError(f"in --server-command, {error}") from None

    if board.file is not None:
        rules, _ = board_of_file(board.file)
    else:
        named = tuple(ship for ship in SHIPS if getattr(board, ship.name) is not None)
        width, height = board.size or size or DEFAULT_SIZE
        rules = Rules(width, height, SHIPS if board.random else named or SHIPS)
        if size and not board.size:
            flags.append("--size={},{}".format(*size))
    if size and size != (rules.width, rules.height):
        raise CommandError(f"--size differs from the server's {rules.width},{rules.height}")
    if rules.width * rules.height > MAX_CELLS:
        raise CommandError(f"the player's limit is {MAX_CELLS:,} cells, such as 200,200")

    ours = is_our_server(program)
    if ours and board.file is None and not board.random and not named:
        flags.append("--random")  # The classic five, which is what the player assumes.
    if "--play" not in flags:
        flags.append("--play")
    scripted = any(is_our_script(Path(word)) for word in flags[:2])  # python battleserver.py
    return Command(
        [*to_start_server(program), *flags], rules, (ours or scripted) and board.seed is None
    )
