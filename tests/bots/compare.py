"""Compares two bench runs game by game: python -m tests.bots.compare OLD.csv NEW.csv [MATCH]"""

import csv
import sys
from pathlib import Path

from webapp.contest.standings import mean_of


def shots_by_game(path):
    with Path(path).open(newline="", encoding="utf-8") as file:
        rows = csv.DictReader(file)
        return {(row["hider"], row["strategy"], row["seed"]): int(row["shots"]) for row in rows}


def main(words):
    if len(words) not in (2, 3):
        sys.exit(__doc__)
    old, new = map(shots_by_game, words[:2])
    if old.keys() != new.keys():
        sys.exit("The two runs must have the same hiders, strategies and seeds.")
    changes = {}
    for game in old:
        changes.setdefault(game[:2], []).append(new[game] - old[game])
    for (hider, strategy), values in changes.items():
        change = mean_of(values, block=int(words[2]) if words[2:] else 1)
        print(f"{hider} {strategy} {change.value:+.2f} ± {change.error:.2f}")


if __name__ == "__main__":
    main(sys.argv[1:])
