"""A robot that plays against battleserver, or against someone else's server.

examples:
  battleplayer
  battleplayer --server-command='battleserver.py --size=5,5 --carrier=1,1v'
  battleplayer --strategy density --games 100 --quiet

It takes the board's size and the ships in play from the server's flags, and never their
positions. It plays boards of up to 40,000 cells.
"""

from argparse import ArgumentParser, Namespace
from random import Random
from statistics import fmean, median

from tqdm import tqdm

from webapp.bots.shooting.strategies import STRATEGIES
from webapp.cli.arguments import add_timeout, positive
from webapp.exercise.board_flags import board_size
from webapp.exercise.robot.game import Robot
from webapp.exercise.robot.server_command import read_command
from webapp.support.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--server-command", metavar="COMMAND", help="default: our server, with a random fleet")
    add("--size", type=board_size, metavar="W,H", help="passed on if the command has no size")
    add("--strategy", choices=STRATEGIES, default="admiral", help="default admiral")
    add("--seed", type=int, metavar="N", help="repeat a run")
    add("--games", type=positive, metavar="N", help="play N games, and print their statistics")
    add("--quiet", action="store_true", help="leave out the transcript")
    add_timeout(add, "a reply")
    add("--zero-based", action="store_true", help="send x,y counted from 0, not x y from 1")


def command(options: Namespace) -> int:
    server = read_command(options.server_command, options.size)
    strategy = STRATEGIES[options.strategy]
    say = (lambda _line: None) if options.quiet else tqdm.write
    robot = Robot(server, strategy, Random(options.seed), say, options.timeout, options.zero_based)
    scores = []
    for _ in tqdm(range(options.games or 1), unit="game", disable=None if options.games else True):
        moves = robot.play_game()
        scores.append(moves)
        if not (options.quiet and options.games):
            tqdm.write(f"board: you win in {counted(moves, 'move')}!")
    if options.games:
        print(
            f"games: {len(scores)}, mean: {fmean(scores):.2f}, median: {median(scores):g}, "
            f"best: {min(scores)}, worst: {max(scores)}"
        )
    return 0
