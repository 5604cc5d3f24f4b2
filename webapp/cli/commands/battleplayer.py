"""A robot that plays against battleserver, or against someone else's server.

examples:
  battleplayer
  battleplayer --server-command='battleserver.py --size=5,5 --carrier=1,1v'
  battleplayer --strategy density --games 100 --quiet

It takes the board's size and the ships in play from the server's flags, and never their
positions. It plays boards of up to 40,000 cells.
"""

from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from random import Random
from statistics import fmean, median

from webapp.cli.arguments import TIMEOUT_OPTIONS, positive
from webapp.exercise.board_flags import board_size
from webapp.rules.wording import counted
from webapp.support.errors import CommandError

# The names are repeated here so that --help works before NumPy is installed.
STRATEGY_NAMES = ("sweep", "random", "hunt", "density", "admiral", "cold")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--server-command", metavar="COMMAND", help="default: our server, with a random fleet")
    add("--size", type=board_size, metavar="W,H", help="passed on if the command has no size")
    add("--strategy", choices=STRATEGY_NAMES, default="admiral", help="default admiral")
    add("--seed", type=int, metavar="N", help="repeat a run")
    add("--games", type=positive, metavar="N", help="play N games, and print their statistics")
    add("--quiet", action="store_true", help="leave out the transcript")
    add("--timeout", **TIMEOUT_OPTIONS, help="wait this long for a reply (default 10)")
    add("--zero-based", action="store_true", help="send x,y counted from 0, not x y from 1")


def command(options: Namespace) -> int:
    if missing := [name for name in ("numpy", "tqdm") if find_spec(name) is None]:
        raise CommandError(
            f"it needs {' and '.join(missing)}. In the project's folder, "
            "run: python -m pip install -r requirements.txt"
        )
    from tqdm import tqdm  # noqa: PLC0415

    from webapp.bots.shooting.strategies import STRATEGIES  # noqa: PLC0415
    from webapp.exercise.robot.game import play_game  # noqa: PLC0415
    from webapp.exercise.robot.server_command import read_command  # noqa: PLC0415

    server = read_command(options.server_command, options.size)
    strategy = STRATEGIES[options.strategy]
    rng = Random(options.seed)
    say = (lambda _line: None) if options.quiet else tqdm.write
    scores = []
    for _ in tqdm(range(options.games or 1), unit="game", disable=None if options.games else True):
        moves = play_game(server, strategy, rng, say, options.timeout, options.zero_based)
        scores.append(moves)
        if not (options.quiet and options.games):
            tqdm.write(f"board: you win in {counted(moves, 'move')}!")
    if options.games:
        print(
            f"games: {len(scores)}, mean: {fmean(scores):.2f}, median: {median(scores):g}, "
            f"best: {min(scores)}, worst: {max(scores)}"
        )
    return 0
