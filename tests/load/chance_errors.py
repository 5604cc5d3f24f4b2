"""Measures the error of the estimated hit chances.

    python -m tests.load.chance_errors [TABLE_ENTRIES]

The true chances come from the exact method with a much larger table. The tests compare that method
with brute force. Positions that are too large even for this table are left out.
The argument sets the table size of the close method. A small table forces the method to sample.
"""

import sys
from dataclasses import replace
from random import Random
from statistics import fmean

from webapp.bots.odds.chances import TABLE_ENTRIES, Method, hit_chances
from webapp.bots.shooting.strategies import STRATEGIES
from webapp.rules.game import Game
from webapp.rules.ruleset import CLASSIC, Rules
from webapp.rules.search.budget import Budget
from webapp.rules.search.placing import random_layout

GAMES = 20
LARGE_TABLE = 60_000_000
BOARDS = {
    "10×10": CLASSIC,
    "10×10, no touching": replace(CLASSIC, no_touch=True),
    "10×10, hits named": replace(CLASSIC, name_hits=True),
    "6×6": Rules(6, 6),
}


def views(rules, strategy):
    for seed in range(GAMES):
        rng = Random(seed)
        game = Game.solo(rules, random_layout(rules, rng))
        while game.winner is None:
            yield game.views[0]
            game = game.fire(0, next(STRATEGIES[strategy](game.views[0], rng, Budget())))


def main(table_entries=TABLE_ENTRIES):
    print("board | shots by | method | positions | error of the worst cell: mean | largest")
    for name, rules in BOARDS.items():
        for strategy in ("hunt", "random"):
            errors = {Method.CLOSE: [], Method.ROUGH: []}
            for view in views(rules, strategy):
                truth = hit_chances(view, Budget(10**9), LARGE_TABLE)
                close = hit_chances(view, Budget(), table_entries)
                for chances in (close, hit_chances(view, Budget(0))):
                    if truth.method is Method.EXACT and chances.method in errors:
                        errors[chances.method].append(100 * abs(chances.cells - truth.cells).max())
            for method, found in errors.items():
                figures = f"{len(found)} | {fmean(found or [0]):.1f} | {max(found, default=0):.1f}"
                print(f"{name} | {strategy} | {method} | {figures}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
