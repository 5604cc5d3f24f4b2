"""Count the players and the games."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from datetime import UTC, datetime

from webapp.play.modes import MODES
from webapp.storage.errors import UnavailableError
from webapp.storage.games.summaries import Stage
from webapp.storage.sqlite.files import FILE_NAME
from webapp.storage.upkeep.totals import totals_of
from webapp.support.errors import CommandError
from webapp.support.settings import DATA_DIR

DAMAGED = "damaged"


def add_arguments(parser: ArgumentParser) -> None:
    DATA_DIR.add_flag(parser)


def command(options: Namespace) -> int:
    path = DATA_DIR.load(vars(options)) / FILE_NAME
    midnight = datetime.now(UTC).replace(hour=0, minute=0, second=0).timestamp()
    try:
        totals = totals_of(path, since=midnight)
    except UnavailableError as error:
        raise CommandError(f"cannot read the database: {error}") from None
    by_mode: dict[str, Counter[str]] = {mode: Counter() for mode in MODES}
    for (mode, stage), count in totals.games.items():
        by_mode.setdefault(mode if mode in MODES else DAMAGED, Counter())[stage] += count
    by_mode["all"] = sum(by_mode.values(), Counter())
    print(f"Database: {path} ({totals.size / 1e6:,.1f} MB)")
    print(f"Players: {totals.players:,}")
    print(f"Games today: {totals.games_since:,} (begun or played in since midnight UTC)")
    print(f"\n{'Games':10}" + "".join(f"{heading:>10}" for heading in (*Stage, "all")))
    for mode, stages in by_mode.items():
        counts = (*(stages[stage] for stage in Stage), stages.total())
        print(f"{mode:10}" + "".join(f"{count:10,}" for count in counts))
    return 0
