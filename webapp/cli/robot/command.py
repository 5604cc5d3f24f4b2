"""What a server's command line says about the game, and how to start it."""

import os
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path
from random import Random

import webapp
from webapp.cli.board_flags import DEFAULT_SIZE, SHIPS, add_board_flags, board_of_file
from webapp.cli.common import CommandError, Parser
from webapp.rules.ruleset import Rules

MAX_CELLS = 40_000
HOME = Path(webapp.__file__).resolve().parent.parent
OUR_SERVER = [
    sys.executable,
    "-I",  # So that nothing in the current folder can stand in for our modules.
    "-c",
    "import sys; sys.path.append(sys.argv.pop(1)); "
    "from webapp.cli.battleserver import main; sys.exit(main())",
    str(HOME),
]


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
    program, *flags = _split("battleserver --random" if text is None else text)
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

    ours = _is_ours(program)
    if ours and board.file is None and not board.random and not named:
        flags.append("--random")  # The classic five, which is what the player assumes.
    if "--play" not in flags:
        flags.append("--play")
    start = (
        OUR_SERVER if ours else [sys.executable, program] if program.endswith(".py") else [program]
    )
    if program.endswith(".py") and not ours and not Path(program).is_file():
        raise CommandError(f"cannot start {program}: there is no such file")
    scripted = any(_is_our_script(Path(word)) for word in flags[:2])  # python battleserver.py
    return Command([*start, *flags], rules, (ours or scripted) and board.seed is None)


def _split(text: str) -> list[str]:
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":
        words.escape = ""  # There, a backslash is part of a path.
    try:
        split = list(words)
    except ValueError as error:
        raise CommandError(f"--server-command cannot be read: {error}") from None
    if not split:
        raise CommandError("--server-command is empty")
    return split


def _is_ours(program: str) -> bool:
    """A file that exists wins over our own server, unless it is our own server."""
    path = Path(program)
    if program.endswith(".py") and path.is_file():
        return _is_our_script(path)
    return program in ("battleserver", "battleserver.py")


def _is_our_script(path: Path) -> bool:
    return path.name == "battleserver.py" and path.resolve().parent == HOME
