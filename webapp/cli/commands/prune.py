"""Delete the players who have not visited for a long time, with their games. It asks first."""

import sys
import time
from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime

from webapp.cli.arguments import positive
from webapp.storage.sqlite.files import FILE_NAME
from webapp.storage.upkeep.pruning import Pruning
from webapp.storage.values import DAY
from webapp.support.errors import FAILED
from webapp.support.settings import DATA_DIR
from webapp.support.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--older-than", type=positive, required=True, metavar="DAYS", help="since the last visit")
    add("--yes", action="store_true", help="do not ask")
    DATA_DIR.add_flag(parser)


def command(options: Namespace) -> int:
    now = time.time()
    before = max(0, now - options.older_than * DAY)
    pruning = Pruning(DATA_DIR.load(vars(options)) / FILE_NAME, before)
    today, last_day = (datetime.fromtimestamp(moment, UTC).date() for moment in (now, before))
    print(f"This computer's date is {today}.")
    print(f"Players who have not visited since {last_day}:", end=" ")
    print(f"{len(pruning.players):,} of {pruning.all_players:,}.")
    if not pruning.players:
        return 0
    print(f"This deletes them and their {counted(pruning.games, 'game')}, and cannot be undone.")
    print("An opponent who is still here keeps their copy of a game.")
    if not options.yes:
        print("Delete them? [y/N] ", end="", flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            print("Nothing was deleted.")
            return FAILED
    pruning.run()
    print("Deleted.")
    return 0
