"""Hold a contest: check each team's server, rank the players, and fill in the score sheet.

Each entry is confined by bubblewrap. See docs/contest.md.
"""

import secrets
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from webapp.cli.arguments import add_jobs, add_timeout, positive
from webapp.contest.entrants.confinement import Unconfined, confined
from webapp.contest.judging import tables
from webapp.contest.judging.judge import Judge
from webapp.contest.judging.report import report
from webapp.contest.teams.gathering import gather_teams
from webapp.support.own_files import check_replaceable, replace_file
from webapp.support.terminal import printable

DEFAULT_GAMES = 100
SECRET_BITS = 96


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="a folder or zip, with a folder for each team")
    about = f"for each player (default {DEFAULT_GAMES})"
    add("--games", type=positive, default=DEFAULT_GAMES, metavar="N", help=about)
    add("--csv", type=Path, metavar="FILE", help="write one row for each team")
    add("--report", type=Path, metavar="FILE.html", help="write a page to show the room")
    add("--seed", type=int, metavar="N", help="play an earlier contest's fleets again")
    add("--trusted", action="store_true", help="do not confine: entries get your own permissions")
    add_jobs(add)
    add_timeout(add, "a move, a board or an answer")


def command(options: Namespace) -> int:
    launcher = Unconfined() if options.trusted else confined(options.folder)
    check_replaceable(options.csv, options.report)  # The judge may have added points to the CSV.
    # Until the end, the secret is only in this process's memory.
    seed = secrets.randbits(SECRET_BITS) if options.seed is None else options.seed
    with TemporaryDirectory(prefix="contest-", ignore_cleanup_errors=True) as name:
        teams = gather_teams(options.folder, Path(name))
        judge = Judge(Path(name), launcher, options.timeout, options.jobs)
        sheet = judge.hold(teams, range(seed, seed + options.games))
    print(*map(printable, tables.lines(sheet)), sep="\n")
    print(f"\nTo play the same fleets again, give --seed {seed}", flush=True)
    if options.csv:
        replace_file(options.csv, tables.as_csv(sheet))
    if options.report:
        replace_file(options.report, report(sheet, seed))
    return 0
